import { Readable } from 'node:stream';
import { ATTACHMENT_TYPES } from '@/domain/files/attachments';
import { getMiniProgramCode, miniProgram } from '@/domain/services/mini-program';
import { kindOf } from '../file-types';
import { stagedRoute, type Route } from '../http/route';
import { unreadable } from './ask';
import { requireAccount, settingsRoutes } from './settings';
import { WECHAT, WechatClient } from './wechat';

export const miniProgramRoutes: Route[] = [
  ...settingsRoutes(miniProgram, async (account) => {
    await new WechatClient(account).newToken();
  }),
  stagedRoute(getMiniProgramCode, 'staff', async ({ transact, input }) => {
    const account = await transact((context) => requireAccount(context, miniProgram));
    const page = (input.page ?? account.page)?.replace(/^\//, '');
    const picture = await new WechatClient(account).post('/wxa/getwxacodeunlimit', { scene: input.scene, page });
    const extension = await kindOf(picture);
    if (extension !== 'png' && extension !== 'jpg') throw unreadable(WECHAT);
    const contentType = ATTACHMENT_TYPES[extension];
    return { fileName: `小程序码.${extension}`, contentType, body: Readable.from([picture]), inline: true };
  }),
];
