import { Client } from './client';
import { PASSWORD, tasksOf, type Foundation } from './foundation';
import { creditCode } from './samples';
import { url } from './server';

export const UNIT = 'OrganizationUnit';

let serial = 0;

export const invite = ({ admin }: Foundation, more = {}) =>
  admin.call('PartnerInvite/Create', { organizationName: `山花社${++serial}`, mobile: '13900000000', ...more });

export async function redeem(inviteCode: string) {
  return new Client(url, (await new Client(url).call(`${UNIT}/RedeemInvite`, { inviteCode })).accessToken);
}

/** Everything that an application needs, with the certificate already uploaded. */
export async function applicationBy(applicant: Client, more: any = {}): Promise<any> {
  const { items } = await applicant.upload('Attachment/UploadToTemp', {
    '证书.txt': `${more.displayName ?? '山花社'}的证书`,
  });
  return {
    displayName: `山花社${++serial}`,
    creditCode: creditCode(),
    legalForm: 'SocialService',
    principalName: '田野',
    mobilePhone: '13800000001',
    contactName: '田小花',
    contactMobilePhone: '13800000002',
    attachmentIds: [items[0].id],
    surname: '田',
    name: '小花',
    userName: `tian${serial}`,
    password: PASSWORD,
    ...more,
  };
}

export async function applied(foundation: Foundation, more = {}) {
  const applicant = await redeem((await invite(foundation)).inviteCode);
  const input = await applicationBy(applicant, more);
  return { applicant, input, application: await applicant.call(`${UNIT}/Apply`, input) };
}

/** Passes every node that waits for one of the reviewers. */
export async function passAll(service: string, id: string, ...reviewers: Client[]) {
  for (const reviewer of reviewers) {
    const [taskId] = await tasksOf(reviewer, id);
    await reviewer.call(`${service}/Audit`, { id, taskId, action: 'Pass' });
  }
}
