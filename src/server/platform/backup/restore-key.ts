import { StartupError, type Settings } from '../settings';
import { keyFileOf, keyOnFile } from '../vault';
import type { FindKey } from './archive';

/** Shows the prompt, and gives what the operator types. */
export type Ask = (prompt: string) => Promise<string>;

const TRIES = 3;

function wrongKey(settings: Settings): StartupError {
  return new StartupError(
    settings.secretKey
      ? '设置 SECRET_KEY 有误：它不是这份备份的密钥。请对照恢复单改正，或去掉这项设置'
      : `${keyFileOf(settings)} 不是这份备份的密钥。如果是照恢复单抄的，请再核对一遍；如果它属于另一份数据，恢复不会覆盖它，请把 DATA_DIR 设为一个新目录`,
  );
}

/** The restored data must be opened with the archive's key, so the target may have no other. */
export function requireRoomForKey(settings: Settings, secret: string): void {
  if ((settings.secretKey ?? keyOnFile(settings) ?? secret) !== secret) throw wrongKey(settings);
}

/** From SECRET_KEY, the data folder, or the operator. */
export const keyFrom =
  (settings: Settings, ask?: Ask): FindKey =>
  async (fits) => {
    const known = settings.secretKey ?? keyOnFile(settings);
    if (known) {
      if (await fits(known)) return known;
      throw wrongKey(settings);
    }
    let prompt = '恢复这份备份需要密钥。请输入恢复单上的密钥：';
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const typed = (await ask?.(prompt))?.trim();
      if (!typed)
        throw new StartupError(
          `恢复这份备份需要它的密钥，而这里没有。密钥印在恢复单上，也在原来的数据目录的 secret.key 文件里。请把那个文件复制为 ${keyFileOf(settings)}，或把密钥设为 SECRET_KEY，或在终端里运行这条命令并按提示输入`,
        );
      // A Chinese input method types full-width signs, and a key made by this version has no small letters.
      for (const spelling of new Set([typed, typed.normalize('NFKC'), typed.normalize('NFKC').toUpperCase()]))
        if (await fits(spelling)) return spelling;
      prompt = '密钥不对。请留意大小写和短横线，再输入一次：';
    }
    throw new StartupError('输入的密钥打不开这份备份。请确认恢复单和备份属于同一套善录');
  };
