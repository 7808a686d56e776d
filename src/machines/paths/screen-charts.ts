import { commandMachine } from '../screens/command';
import { fileImportMachine } from '../screens/file-import';
import { reviewQueueMachine } from '../screens/review-queue';
import { twoStepMachine } from '../screens/two-step';
import { idleMachine } from '../session/idle';
import { sessionMachine } from '../session/session';
import { tokenExpiryMachine } from '../session/token-expiry';
import type { Chart } from './statechart';

// The machines that run in the browser. Nothing else names their states, so their words are all here.

export const sessionCharts: Record<string, Chart> = {
  session: {
    title: '登录会话',
    heading: 'Session',
    machine: sessionMachine,
    given: '每条路径从打开善录开始。',
    leadsTo: { 'signedIn: Refused': 'signedIn: token due', 'checking: refused': 'signedIn: token due' },
    states: {
      restoring: '恢复会话',
      signedIn: '已登录',
      working: '使用中',
      checking: '核对令牌',
      signingOut: '正在退出',
      signedOut: '已退出',
      redirecting: '前往登录页',
      failed: '登录失败',
    },
    words: {
      SignOut: '退出',
      SignedOutElsewhere: '在别处退出',
      Refused: '请求被拒',
      TokenReplaced: '令牌更换',
      Retry: '重试',
      'token found': '找到令牌',
      'no token': '没有令牌',
      'sign-in failed': '登录出错',
      idle: '闲置过久',
      'token due': '令牌到期',
      'still valid': '仍然有效',
      refused: '已失效',
      unreachable: '网络不通',
      revoked: '已吊销',
      'provider unreachable': '登录服务不通',
    },
  },
  idle: {
    title: '闲置退出',
    heading: 'Idle logout',
    machine: idleMachine,
    given: '每条路径从已登录开始。',
    states: { active: '有操作', idle: '闲置' },
    words: { 'two hours without activity': '两小时没有操作' },
  },
  'token-expiry': {
    title: '登录过期',
    heading: 'Token expiry',
    machine: tokenExpiryMachine,
    given: '每条路径从已登录开始。',
    states: { valid: '有效', expiring: '即将过期', expired: '已过期', due: '重新登录' },
    words: { Refused: '请求被拒', 'past its time': '过了有效期', '20 s left': '还剩 20 秒' },
  },
};

export const screenCharts: Record<string, Chart> = {
  command: {
    title: '确认窗口',
    heading: 'Command on a screen',
    machine: commandMachine,
    given: '每条路径从一个有“同意”“发布”这类按钮的页面开始。发布这类操作不经确认，直接发送。',
    states: { idle: '未打开', confirming: '等待确认', sending: '发送中', failed: '失败', done: '完成' },
    words: { Ask: '打开窗口', Send: '发送', Close: '关闭', 'inputs are sound': '填写无误' },
  },
  'review-queue': {
    title: '我的审批',
    heading: 'Review queue',
    machine: reviewQueueMachine,
    given: '每条路径从“我的审批”开始，有几条记录在等待审批。',
    states: { listing: '只有列表', reviewing: '查看记录', steppedIn: '在手机上查看记录' },
    words: {
      Open: '点开一条',
      Shown: '网址指向一条',
      Hidden: '网址不再指向记录',
      Decided: '作出决定',
      Leave: '返回列表',
      'on a phone': '手机',
      'on a desktop': '电脑',
      'more are waiting': '还有待办',
      'the last one': '最后一条',
    },
  },
  'file-import': {
    title: '导入文件',
    heading: 'Importing a file',
    machine: fileImportMachine,
    given: '每条路径从点击“导入”开始。表格、对账单和启用数据的导入都是这样。',
    states: {
      choosing: '选择文件',
      reading: '读取中',
      previewing: '预览',
      rereading: '按新设置读取',
      importing: '导入中',
      imported: '已导入',
    },
    words: {
      Preview: '上传预览',
      Import: '导入',
      StartOver: '换一个文件',
      written: '已写入',
      'nothing written': '没有写入',
    },
  },
  'two-step': {
    title: '两步验证',
    heading: 'Two-step set-up',
    machine: twoStepMachine,
    given: '每条路径从右上角菜单里的“两步验证”开始。',
    states: {
      opening: '打开',
      proving: '输入密码',
      scanning: '扫描二维码',
      managing: '管理',
      renewing: '换一组恢复码',
      disabling: '关闭或更换手机',
      savingCodes: '保存恢复码',
    },
    words: {
      Offered: '密码正确',
      CodesIssued: '验证码正确',
      Renew: '选择换恢复码',
      Disable: '选择关闭',
      'already on': '已开启',
      'not yet on': '未开启',
    },
  },
};
