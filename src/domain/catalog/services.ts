import { officialAccount } from '@/domain/cms/wechat';
import type { SettingsGroup } from '../services/settings';
import { smtp } from '../services/smtp';
import { imageCapture, objectStorage } from '@/domain/services/storage';

/** What the page of outside services shows, in order. */
export const outsideServices: readonly SettingsGroup[] = [smtp, objectStorage, officialAccount, imageCapture];
