import { expect, test } from 'vitest';
import { isPublicAddress, mayReach } from '@/server/platform/address-ranges';
import { readSettings } from '@/server/platform/settings';

// Pure functions: nothing here is looked up or connected to.

test('loopback, private, link-local and other special addresses are not public, however they are spelt', () => {
  const ipv4 = '127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1';
  const ipv6 = ':: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1';
  const others = '224.0.0.1 255.255.255.255 198.18.0.1 64:ff9b::a00:1 2002:a00:1:: 0x7f.1 2130706433 nonsense';
  expect([ipv4, ipv6, others].flatMap((list) => list.split(' ')).filter(isPublicAddress)).toEqual([]);
});

test('the addresses beside those ranges are public', () => {
  const beside = '9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.128.0.0 2400::1 ::ffff:11.0.0.1'.split(' ');
  expect(beside.filter(isPublicAddress)).toEqual(beside);
});

test("the operator's list opens ranges, addresses and names, on one port or on all", () => {
  const list = 'MinIO.lan:9000, 10.1.0.0/16 192.168.0.5，[fd00::5]:25,fd00:1::/32';
  const { allowedPrivateHosts } = readSettings({ ALLOWED_PRIVATE_HOSTS: list });
  const cases = [
    ['minio.lan', '10.9.9.9', 9000, true],
    ['minio.lan', '10.9.9.9', 5432, false],
    ['other.lan', '10.9.9.9', 9000, false],
    ['other.lan', '10.1.200.1', 80, true],
    ['other.lan', '::ffff:192.168.0.5', 80, true],
    ['other.lan', '192.168.0.6', 80, false],
    ['other.lan', 'fd00::5', 25, true],
    ['other.lan', 'fd00::5', 26, false],
    ['other.lan', 'fd00:1::9', 26, true],
  ] as const;
  for (const [host, address, port, isOpen] of cases)
    expect(mayReach(allowedPrivateHosts, host, address, port), `${host} ${address} ${port}`).toBe(isOpen);
});

test.for(['http://minio.lan', '10.0.0.0/33', '10.0.0', '*.lan'])('%s in the list stops the start', (item) => {
  expect(() => readSettings({ ALLOWED_PRIVATE_HOSTS: item })).toThrow(`ALLOWED_PRIVATE_HOSTS 有误：无法识别“${item}”`);
});
