import { expect, test } from 'vitest';
import { ADMIN_ROLE, STAFF } from '@/domain/terms/default-roles';
import { DONATION, gift, MATTER, newFoundation, submitted, tasksOf } from '../support/foundation';

const request = { matter: '用印', content: '协议盖章' };

test('with one person in each role, everyone on the staff can have a record approved', async () => {
  const foundation = await newFoundation();
  const people = Object.fromEntries([
    [ADMIN_ROLE, foundation.admin],
    ...(await Promise.all(STAFF.map(async (role) => [role, await foundation.hire(role, [role])]))),
  ]);
  const cases = [
    ...Object.keys(people).map((role) => [role, MATTER, request, role === '秘书长' ? '理事长' : '秘书长'] as const),
    ['财务', DONATION, gift(), '秘书长'] as const,
    [ADMIN_ROLE, DONATION, gift(), '财务'] as const,
  ];
  for (const [applicant, service, input, reviewer] of cases) {
    const record = await submitted(people[applicant], service, input);
    expect(await tasksOf(people[applicant], record.id)).toEqual([]);
    expect(await record.decide(people[reviewer], 'Pass')).toMatchObject({ isApproved: true });
  }
});

test('with only admin, the refusal says to add a colleague and where', async () => {
  const { admin } = await newFoundation();
  await expect(submitted(admin, DONATION, gift())).rejects.toMatchObject({
    status: 409,
    error: { details: expect.stringMatching(/财务审批.*添加一位同事/), help: { url: '/ou/users/create' } },
  });
});

test('a flow is checked when it is saved, and only one of a type is active', async () => {
  const foundation = await newFoundation();
  const subjects = [foundation.role('财务')];
  const stranger = (await newFoundation()).admin;
  await expect(foundation.useFlow(DONATION, [])).rejects.toThrow('400 审批节点不能为空');
  await expect(foundation.useFlow(DONATION, [{ subjects: [] }])).rejects.toThrow(/^400 .*都要选择审批人/);
  await expect(foundation.useFlow(DONATION, [{ subjects: [{ kind: 'User', id: stranger.id }] }])).rejects.toThrow(
    /^400 .*不存在/,
  );
  await expect(
    foundation.useFlow(DONATION, [{ subjects, condition: { field: 'nothing', op: 'eq', value: 1 } }]),
  ).rejects.toThrow(/^400 .*没有可用作条件的字段/);
  const { id } = await foundation.useFlow(DONATION, [{ subjects }]);
  expect((await foundation.admin.call('AuditFlow/GetAll', { hostType: DONATION, isActive: true })).items).toMatchObject(
    [{ id }],
  );
});
