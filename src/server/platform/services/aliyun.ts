import { createRequire } from 'node:module';
import type * as AliyunCore from '@alicloud/openapi-core';
import { SERVICE_TIMEOUT_MS } from './ask';

/** An SDK is loaded when first needed, and with `require`, since tools disagree about a CommonJS module's default export. */
export const requireSdk: (name: `@alicloud/${string}`) => unknown = createRequire(import.meta.url);

/** Always with keys: without them, an SDK goes looking for the cloud's metadata address. */
export function aliyunConfig(
  { accessKeyId, accessKeySecret }: { accessKeyId: string; accessKeySecret: string },
  address: string,
): AliyunCore.$OpenApiUtil.Config {
  const { Config } = (requireSdk('@alicloud/openapi-core') as typeof AliyunCore).$OpenApiUtil;
  const { host: endpoint, protocol } = new URL(address);
  const timeouts = { connectTimeout: SERVICE_TIMEOUT_MS, readTimeout: SERVICE_TIMEOUT_MS };
  return new Config({ accessKeyId, accessKeySecret, endpoint, protocol: protocol.slice(0, -1), ...timeouts });
}
