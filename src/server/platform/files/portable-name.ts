/** Linux takes 255 bytes in a name, and Windows 260 characters in a whole path, the user's own folders included. */
const MOST_BYTES = 240;
const MOST_CHARACTERS = 80;
/** With any extension, Windows takes these for devices. */
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** A name that every system can unpack, and that cannot leave its folder. `suffix` goes before the extension. */
export function portableName(given: string, suffix = ''): string {
  const name = given
    .normalize()
    .replace(/[\\/:*?"<>|\p{Cc}]/gu, '_')
    .replace(/^\.+/, '_');
  const extension = /\.\w{1,8}$/.exec(name)?.[0] ?? '';
  const stem = Array.from(name.slice(0, name.length - extension.length));
  const whole = (): string => stem.join('') + suffix + extension;
  while (whole().length > MOST_CHARACTERS || Buffer.byteLength(whole()) > MOST_BYTES) stem.pop();
  return (DEVICE.test(whole()) ? `_${whole()}` : whole()).replace(/[. ]+$|^$/, '_');
}
