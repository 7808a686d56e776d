import ipaddr from 'ipaddr.js';

/** What the operator has opened to every tenant: a range of addresses or a host's name, on one port or on all. */
export interface Opening {
  range?: [ipaddr.IPv4 | ipaddr.IPv6, number];
  name?: string;
  port?: number;
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** False for loopback, private, link-local, carrier-grade and every other special range, however it is spelt. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

/** Reads `10.0.0.0/8`, `10.0.0.5`, `minio.lan`, or either of the last two with a port, as in `[fd00::5]:9000`. */
export function readOpening(text: string): Opening | undefined {
  if (text.includes('/')) return ipaddr.isValidCIDR(text) ? { range: ipaddr.parseCIDR(text) } : undefined;
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([^:]+)):(\d{1,5})$/.exec(text) ?? [];
  const [host, port] = [bracketed ?? plain ?? text, digits === undefined ? undefined : Number(digits)];
  if (ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host)) {
    const address = ipaddr.process(host);
    return { range: [address, address.kind() === 'ipv4' ? 32 : 128], port };
  }
  return /^(?=.*[a-z])[\w.-]+$/i.test(host) ? { name: host.toLowerCase(), port } : undefined;
}

/** `address` is what `host` resolved to. */
export function mayReach(openings: readonly Opening[], host: string, address: string, port: number): boolean {
  if (isPublicAddress(address)) return true;
  const parsed = ipaddr.isValid(address) ? ipaddr.process(address) : undefined;
  const covers = ({ name, range }: Opening): boolean =>
    range ? parsed?.kind() === range[0].kind() && parsed.match(range) : name === host.toLowerCase();
  return openings.some((opening) => (opening.port ?? port) === port && covers(opening));
}
