import { createRequire } from 'node:module';
import type * as AliyunCore from '@alicloud/openapi-core';
import { SERVICE_TIMEOUT_MS } from './ask';
import { hostAndPort, openAddresses, type Fence } from './network';

/** An SDK is loaded when first needed, and with `require`, since tools disagree about a CommonJS module's default export. */
export const requireSdk: (name: `@alicloud/${string}`) => unknown = createRequire(import.meta.url);

/**
 * An SDK makes its own connections, so a name could resolve anew after the check. Plain HTTP therefore goes to the
 * address that was checked. HTTPS needs the name, and sends nothing to a host without that name's certificate.
 */
async function endpointWithin(fence: Fence, url: URL): Promise<string> {
  if (!fence) return url.host;
  const [host, port] = hostAndPort(url);
  const [{ address, family }] = await openAddresses(fence, host, port);
  return url.protocol === 'https:' ? url.host : `${family === 6 ? `[${address}]` : address}:${port}`;
}

/** Always with keys: without them, an SDK goes looking for the cloud's metadata address. */
export async function aliyunConfig(
  { accessKeyId, accessKeySecret, fence }: { accessKeyId: string; accessKeySecret: string; fence: Fence },
  address: string,
): Promise<AliyunCore.$OpenApiUtil.Config> {
  const { Config } = (requireSdk('@alicloud/openapi-core') as typeof AliyunCore).$OpenApiUtil;
  const url = new URL(address);
  const endpoint = await endpointWithin(fence, url);
  const timeouts = { connectTimeout: SERVICE_TIMEOUT_MS, readTimeout: SERVICE_TIMEOUT_MS };
  return new Config({ accessKeyId, accessKeySecret, endpoint, protocol: url.protocol.slice(0, -1), ...timeouts });
}
