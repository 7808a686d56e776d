import type { Vendor } from '@/domain/chat/apps';
import { CHAT_CALLBACK_PATH } from '@/domain/identity/sign-in';

export interface Step {
  text: string;
  /** Values to paste into the vendor's console, by what it calls them. */
  values?: Record<string, string>;
}

/** What to do in each vendor's console, in order. */
export function stepsFor(vendor: Vendor, publicUrl: string): Step[] {
  const callback = publicUrl + CHAT_CALLBACK_PATH;
  const steps: Record<Vendor, Step[]> = {
    Wecom: [
      { text: '在企业微信管理后台的“应用管理”里创建一个自建应用，把可见范围设为基金会的全体同事。' },
      { text: '把“我的企业”里的企业 ID，和应用页上的 AgentId、Secret 填到下面。' },
      {
        text: '在应用的“网页授权及JS-SDK”里设置可信域名。它会给您一个校验文件：先把文件的名字和内容填到下面并保存，再回去点确定。域名须已备案在基金会名下。',
        values: { 可信域名: new URL(publicUrl).host },
      },
      { text: '在应用的“企业微信授权登录”里填同一个域名，电脑上就能扫码登录。' },
      { text: '点下面的“测试连接”。如果提示 IP 不受信任，把提示里的 IP 填进应用的“企业可信IP”，过一分钟再试。' },
    ],
    Dingtalk: [
      { text: '在钉钉开放平台创建一个企业内部应用，添加“网页应用”能力。', values: { 首页地址: publicUrl } },
      { text: '把“凭证与基础信息”里的 Client ID、Client Secret、AgentId，和开放平台首页上的 CorpId 填到下面。' },
      {
        text: '在“权限管理”里开通下列权限和待办的读权限，把通讯录范围设为全体同事。',
        values: {
          权限: 'Todo.Todo.Write Contact.User.Read qyapi_get_department_list qyapi_get_department_member qyapi_get_member',
        },
      },
      { text: '在“安全设置”里添加重定向 URL。', values: { '重定向 URL': callback } },
      { text: '发布一个版本，再点下面的“测试连接”。' },
    ],
    Feishu: [
      {
        text: '在飞书开放平台创建一个企业自建应用，添加“机器人”和“网页应用”两项能力。',
        values: { 主页地址: publicUrl },
      },
      { text: '把“凭证与基础信息”里的 App ID 和 App Secret 填到下面。' },
      {
        text: '在“权限管理”里开通下列权限，把通讯录权限范围设为全体同事。',
        values: {
          权限: 'im:message:send_as_bot contact:contact.base:readonly contact:department.base:readonly contact:department.organize:readonly contact:user.base:readonly contact:user.department:readonly contact:user.employee:readonly',
        },
      },
      { text: '在“安全设置”里添加重定向 URL。', values: { '重定向 URL': callback } },
      { text: '发布一个版本，可用范围选全体同事，再点下面的“测试连接”。以后每改一次都要重新发布。' },
    ],
  };
  return steps[vendor];
}
