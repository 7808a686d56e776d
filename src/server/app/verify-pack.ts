import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { spacedOut, typedFingerprint } from '@/domain/upkeep/checkpoints';
import { chinaTime } from '@/domain/values/dates';
import { checkSignedZip } from '@/server/platform/checkpoints/signed-zip';
import { StartupError } from '@/server/platform/settings';
import type { TaskResult } from './tasks';

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** By its name or, since a chat program may rename it, by its first bytes. */
export function isZip(path: string): boolean {
  if (/\.zip$/i.test(path)) return true;
  if (!isFile(path)) return false;
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(2)];
  readSync(file, start);
  closeSync(file);
  return String(start) === 'PK';
}

/** The words come from a file that anyone may have made, and must not steer the terminal. */
const printable = (line: string): string => line.replace(/[\p{Cc}\p{Cf}]/gu, '?');

/** `groups` are the key's fingerprint, if it was typed from a closing sheet. */
export async function verifyPack(path: string, groups: string[]): Promise<TaskResult> {
  if (!isFile(path)) throw new StartupError(`找不到审计包 ${path}`);
  const expected = typedFingerprint(groups);
  if (groups.length > 0 && !expected) throw new StartupError('密钥指纹请至少输入前四组，它只含数字和 a 到 f');
  const { signed, problems } = await checkSignedZip(path);
  if (!signed) return { ok: false, lines: problems };
  const { title, foundation, madeBy, time, files, keyFingerprint } = signed;
  const isOtherKey = expected !== undefined && !keyFingerprint.startsWith(expected);
  const onKey = isOtherKey ? '它与您输入的指纹不同：这个审计包不是用那把密钥签的。' : '它与您输入的指纹一致。';
  const lines = [
    `${foundation}的${title}，${madeBy}于 ${chinaTime(time).slice(0, 16)} 生成。`,
    ...problems,
    problems.length > 0 ? `发现 ${problems.length} 处问题。` : `${files.length} 个文件都与签名的清单一致，没有增减。`,
    `签名密钥的指纹：${spacedOut(keyFingerprint)}`,
    expected ? onKey : '请把它与结账单上印的密钥指纹核对。两者一致，才能说明它出自基金会的这套系统。',
  ];
  return { ok: problems.length === 0 && !isOtherKey, lines: lines.map(printable) };
}
