import { f } from '../records/fields';
import { readEmail } from '../values/text';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from './settings';

export const smtp = defineSettings({
  service: 'Smtp',
  label: '邮件（SMTP）',
  description: '设置后，通知会同时发到同事的邮箱。不设置也不影响站内通知。测试时会给您发一封邮件。',
  permission: SERVICES_PERMISSION,
  opensAccounts: true,
  fields: {
    host: f.text('服务器', { required: true, identifier: true, hint: '如 smtp.example.org' }),
    port: f.integer('端口', { required: true, min: 1, max: 65_535, default: 465 }),
    security: f.choice('加密方式', { Tls: 'SSL/TLS', StartTls: 'STARTTLS', None: '不加密' }, { default: 'Tls' }),
    from: f.text('发件地址', { required: true, format: readEmail, hint: '多数邮箱要求它与账号相同' }),
    userName: f.text('账号'),
    password: f.text('密码或授权码', PASTED_SECRET),
  },
  addresses: ['host', 'port', 'security'],
});
