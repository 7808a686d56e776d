import { expect, test } from 'vitest';
import { newFoundation } from '../support/foundation';

test('a partner searches the answered questions, and changes nothing', async () => {
  const foundation = await newFoundation();
  const officer = await foundation.hire('officer', ['项目官员']);
  const organizationUnitIds = [await foundation.addPartnerUnit()];
  const partner = await foundation.hire('partner', ['伙伴'], { organizationUnitIds });
  const later = await officer.call('QuestionTopic/Create', { name: '拨款', displayOrder: 2 });
  const first = await officer.call('QuestionTopic/Create', { name: '申请', displayOrder: 1 });
  const add = ({ id }: any, title: string, answer?: string) =>
    officer.call('Question/Create', { topicId: id, title, answer });
  const invoice = await add(later, '结算要交什么', '每笔支出的发票');
  await add(later, '结算可以延期吗');
  await add(first, '怎样提交', '先写意向书');
  const found = async (keyword: string) =>
    (await partner.call('HelpCentre/GetAll', { keyword })).items.flatMap(({ questions }: any) =>
      questions.map(({ title }: any) => title),
    );

  expect(await found('')).toEqual(['怎样提交', '结算要交什么']);
  for (const keyword of ['结算', '发票　拨款', 'jiesuan']) expect(await found(keyword)).toEqual(['结算要交什么']);
  for (const keyword of ['结算 意向书', '延期', '%']) expect(await found(keyword)).toEqual([]);
  expect((await officer.call('Question/GetAll', { isAnswered: false })).totalCount).toBe(1);

  expect(await officer.call('Question/GetForEdit', { id: invoice.id })).toEqual(invoice);
  await expect(partner.call('Question/GetForEdit', { id: invoice.id })).rejects.toThrow(/^403/);
  await expect(officer.call('QuestionTopic/Delete', { id: later.id })).rejects.toThrow(/^409 .*结算要交什么/);
});
