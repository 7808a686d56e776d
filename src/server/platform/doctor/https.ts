import { X509Certificate } from 'node:crypto';
import { isLoopback } from '@/domain/identity/sign-in';
import type { Verdict } from '@/domain/upkeep/checkup';
import { chinaDate, daysBetween } from '@/domain/values/dates';
import type { Settings } from '../settings';

const BAD_DAYS = 7;
const WARNING_DAYS = 21;

function checkCertificate(pem: Buffer, now: Date): Verdict {
  const end = new Date(new X509Certificate(pem).validTo);
  const daysLeft = daysBetween(chinaDate(now), chinaDate(end));
  const text = `使用 HTTPS，证书${end < now ? '已经' : '将'}在 ${chinaDate(end)} 到期`;
  if (daysLeft > WARNING_DAYS) return { level: 'Good', text };
  const advice = '请更换 TLS_CERT 和 TLS_KEY 指向的文件，再重新启动。证书过期后，浏览器会拒绝打开';
  return { level: daysLeft > BAD_DAYS ? 'Warning' : 'Bad', text, advice };
}

export function checkHttps({ publicUrl, tls }: Settings, now: Date): Verdict {
  const { protocol, hostname } = new URL(publicUrl);
  if (tls) return checkCertificate(tls.cert, now);
  if (protocol === 'https:') return { level: 'Good', text: '使用 HTTPS，证书由前面的代理服务器管理' };
  if (isLoopback(hostname)) return { level: 'Good', text: '只在这台电脑上使用，不需要加密' };
  return {
    level: 'Warning',
    text: `${publicUrl} 没有加密，同一网络里的人可能看到密码和数据`,
    advice: '请设置 TLS_CERT 和 TLS_KEY，并把 PUBLIC_URL 改为 https 地址。在此之前不要把它开放到互联网',
  };
}
