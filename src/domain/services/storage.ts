import { f } from '@/domain/records/fields';
import { readWebAddress } from '@/domain/values/text';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from './settings';

const shaped =
  (pattern: RegExp, error: string) =>
  (text: string): { value: string } | { error: string } =>
    pattern.test(text) ? { value: text } : { error };

export const objectStorage = defineSettings({
  service: 'ObjectStorage',
  label: '对象存储（OSS 或 S3）',
  description: '设置后，新上传的文件存入这个存储桶；不设置则存在服务器的磁盘上。已有的文件留在原处，照常可以打开。',
  permission: SERVICES_PERMISSION,
  fields: {
    provider: f.choice('服务商', { Oss: '阿里云 OSS', S3: 'S3 兼容（MinIO 等）' }, { default: 'Oss' }),
    endpoint: f.text('服务地址', {
      required: true,
      format: readWebAddress,
      hint: '如 https://oss-cn-shanghai.aliyuncs.com',
    }),
    region: f.text('地域', {
      required: true,
      format: shaped(/^[a-z\d-]+$/, '只能有小写字母、数字和短横线'),
      hint: '如 cn-shanghai；MinIO 一般是 us-east-1',
    }),
    bucket: f.text('存储桶', {
      required: true,
      format: shaped(/^[a-z\d][a-z\d.-]{2,62}$/, '应是 3 到 63 个小写字母、数字、点或短横线'),
      hint: '请保持私有读写',
    }),
    accessKeyId: f.text('访问密钥 ID', { required: true, format: shaped(/^[!-~]+$/, '只能有英文字母、数字和符号') }),
    accessKeySecret: f.text('访问密钥', { required: true, ...PASTED_SECRET }),
    customDomain: f.text('自定义域名', {
      format: readWebAddress,
      hint: '绑定到存储桶的网址。2025 年 3 月后开通的 OSS，中国内地的存储桶必须填',
    }),
    roleArn: f.text('直传角色 ARN', { hint: '只有让小程序等直接上传时才需要' }),
    stsEndpoint: f.text('STS 地址', { format: readWebAddress, hint: '一般不用填' }),
  },
  addresses: ['endpoint', 'customDomain', 'stsEndpoint'],
});

export const WECHAT_IMAGE_HOSTS = 'mmbiz.qpic.cn\nmmbiz.qlogo.cn\nmmecoa.qpic.cn';

export const WECHAT_ARTICLE_HOST = 'mp.weixin.qq.com';

export const imageCapture = defineSettings({
  service: 'ImageCapture',
  label: '网络图片转存',
  description: '粘贴网页或同步公众号文章时，服务器只从这些网站下载图片，其余的图片会变成链接。默认只有微信的图片网站。',
  permission: SERVICES_PERMISSION,
  fields: {
    hosts: {
      ...f.longText('允许的网站', {
        required: true,
        format: shaped(/^((\*\.)?[\w.-]+(:\d+)?(\s+|$))+$/, '应每行写一个域名，不带 https:// 和路径'),
        hint: '每行一个域名。*.example.org 表示它的所有子域名',
      }),
      default: WECHAT_IMAGE_HOSTS,
    },
    articleHost: f.text('公众号文章的网站', {
      format: shaped(/^[\w.-]+(:\d+)?$/, '应是一个域名，不带 https:// 和路径'),
      hint: `一般不用填。按链接导入文章时只访问 ${WECHAT_ARTICLE_HOST}`,
    }),
  },
});
