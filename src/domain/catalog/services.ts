import { officialAccount } from '@/domain/cms/wechat';
import { miniProgram } from '../services/mini-program';
import { baiduMap } from '../services/places';
import type { SettingsGroup } from '../services/settings';
import { sms } from '../services/sms';
import { smtp } from '../services/smtp';
import { imageCapture, objectStorage } from '@/domain/services/storage';

/** What the page of outside services shows, in order. */
export const outsideServices: readonly SettingsGroup[] = [
  smtp,
  sms,
  objectStorage,
  officialAccount,
  miniProgram,
  baiduMap,
  imageCapture,
];
