import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isLoopback, type ProviderSettings } from '@/domain/identity/sign-in';
import { readPassword } from '@/domain/values/text';
import { readOpening, type Opening } from './address-ranges';

export interface IdentityServer extends ProviderSettings {
  /** The claim that equals a user's name, or with `email` their address, at their first sign-in. */
  userClaim: string;
  /** The claim that holds a tenant's name. Without one, everybody belongs to the first tenant. */
  tenantClaim?: string;
}

export interface Settings {
  port: number;
  host: string;
  /** An origin, with no trailing slash. */
  publicUrl: string;
  dataDir: string;
  backupDir: string;
  /** How many daily backups are kept. With 0, none is made. */
  backupKeep: number;
  databaseUrl?: string;
  adminPassword?: string;
  secretKey?: string;
  tls?: { cert: Buffer; key: Buffer };
  /** In place of the built-in provider. */
  identityServer?: IdentityServer;
  trustProxy: boolean;
  /** Where in the server's own network the tenants after the first may have their outside services. */
  allowedPrivateHosts: Opening[];
  /** Requests a minute for one user, or before sign-in for one address. 0 is no limit. */
  rateLimit: number;
  logLevel: string;
  logTo: 'file' | 'stdout';
  demo: boolean;
}

/** Something the operator must put right. It is printed as one line, with no stack. */
export class StartupError extends Error {}

const LOG_LEVELS = ['silent', 'error', 'warn', 'info', 'debug'];

function refuse(name: string, problem: string): never {
  throw new StartupError(`设置 ${name} 有误：${problem}`);
}

function readPem(name: string, path: string | undefined): Buffer {
  if (!path) refuse(name, 'TLS_CERT 和 TLS_KEY 必须同时设置');
  let pem: Buffer;
  try {
    pem = readFileSync(path);
  } catch {
    refuse(name, `无法读取文件 ${path}`);
  }
  return pem.includes('-----BEGIN') ? pem : refuse(name, `${path} 不是 PEM 格式的文件`);
}

function readOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    refuse('PUBLIC_URL', '应为不带路径的网址，如 http://office-pc:3000');
  }
  return url.origin;
}

const readOpenings = (text = ''): Opening[] =>
  (text.match(/[^\s,，]+/g) ?? []).map(
    (item) =>
      readOpening(item) ??
      refuse('ALLOWED_PRIVATE_HOSTS', `无法识别“${item}”。应以逗号分隔，如 minio.lan:9000,10.0.0.5,192.168.1.0/24`),
  );

/** The standard scopes that hold a claim which `profile` does not. Some servers refuse a scope that they do not know. */
const SCOPE_OF_CLAIM: Record<string, string> = { email: ' email', phone_number: ' phone' };

function readIdentityServer(get: (name: string) => string | undefined): IdentityServer | undefined {
  const [issuer, clientId] = [get('OIDC_ISSUER'), get('OIDC_CLIENT_ID')];
  if (!issuer && !clientId) return undefined;
  if (!issuer || !clientId)
    refuse(issuer ? 'OIDC_CLIENT_ID' : 'OIDC_ISSUER', 'OIDC_ISSUER 和 OIDC_CLIENT_ID 必须同时设置');
  const url = URL.canParse(issuer) ? new URL(issuer) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(url.hostname)))
    refuse('OIDC_ISSUER', '应为以 https:// 开头的网址');
  const userClaim = get('OIDC_USER_CLAIM') ?? 'preferred_username';
  const scope = get('OIDC_SCOPES') ?? `openid profile${SCOPE_OF_CLAIM[userClaim] ?? ''}`;
  if (!scope.split(' ').includes('openid')) refuse('OIDC_SCOPES', '应以空格分隔，并包含 openid');
  return { issuer, clientId, scope, userClaim, tenantClaim: get('OIDC_TENANT_CLAIM') };
}

export const defaultDataDir = (demo: boolean): string => resolve(demo ? 'data-demo' : 'data');

export function readSettings(env: Record<string, string | undefined>, demo = false): Settings {
  const get = (name: string): string | undefined => env[name]?.trim() || undefined;

  const port = Number(get('PORT') ?? 3000);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) refuse('PORT', '应为 1 到 65535 之间的整数');
  const host = get('HOST') ?? '127.0.0.1';
  if (!isLoopback(host) && !get('PUBLIC_URL')) {
    refuse('PUBLIC_URL', 'HOST 不是本机地址时必须设置，值为同事在浏览器中输入的网址，如 http://office-pc:3000');
  }
  const [cert, key] = [get('TLS_CERT'), get('TLS_KEY')];
  const tls = cert || key ? { cert: readPem('TLS_CERT', cert), key: readPem('TLS_KEY', key) } : undefined;
  const publicUrl = readOrigin(get('PUBLIC_URL') ?? `${tls ? 'https' : 'http'}://localhost:${port}`);
  if (tls && !publicUrl.startsWith('https:')) refuse('PUBLIC_URL', '设置了 TLS 证书时应以 https:// 开头');

  const databaseUrl = get('DATABASE_URL');
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) refuse('DATABASE_URL', '应以 postgres:// 开头');
  const adminPassword = env.ADMIN_PASSWORD || undefined;
  const weakness = adminPassword && readPassword(adminPassword).error;
  if (weakness) refuse('ADMIN_PASSWORD', weakness);
  const secretKey = get('SECRET_KEY');
  if (secretKey && secretKey.length < 32) refuse('SECRET_KEY', '至少需要 32 个字符');
  const logLevel = get('LOG_LEVEL') ?? 'info';
  if (!LOG_LEVELS.includes(logLevel)) refuse('LOG_LEVEL', `应为 ${LOG_LEVELS.join('、')} 之一`);
  const logTo = get('LOG_TO') ?? 'file';
  if (logTo !== 'file' && logTo !== 'stdout') refuse('LOG_TO', '应为 file 或 stdout');
  const rateLimit = Number(get('RATE_LIMIT') ?? 30_000);
  if (!Number.isInteger(rateLimit) || rateLimit < 0) refuse('RATE_LIMIT', '应为每分钟的请求次数，0 表示不限制');
  const trustProxy = get('TRUST_PROXY') ?? 'false';
  if (!['true', 'false'].includes(trustProxy)) refuse('TRUST_PROXY', '应为 true 或 false');

  const dataDir = resolve(get('DATA_DIR') ?? defaultDataDir(demo));
  const backupKeep = get('BACKUP_KEEP') ?? '7';
  if (!/^\d{1,4}$/.test(backupKeep)) refuse('BACKUP_KEEP', '应为保留的每日备份份数，0 表示不做每日备份');
  return {
    port,
    host,
    publicUrl,
    dataDir,
    backupDir: resolve(get('BACKUP_DIR') ?? join(dataDir, 'backups')),
    backupKeep: Number(backupKeep),
    databaseUrl,
    adminPassword,
    secretKey,
    tls,
    identityServer: readIdentityServer(get),
    trustProxy: trustProxy === 'true',
    allowedPrivateHosts: readOpenings(get('ALLOWED_PRIVATE_HOSTS')),
    rateLimit,
    logLevel,
    logTo,
    demo,
  };
}
