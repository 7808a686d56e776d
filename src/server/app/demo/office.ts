import { matterType } from '@/server/office/matters';
import { playErrands } from './errands';
import type { Stage } from './stage';

export async function playOffice(stage: Stage): Promise<void> {
  await playErrands(stage);
  stage.daysAgo(20);
  const seal = await stage.create('officer', matterType, {
    matter: '资助协议用印',
    matterType: 'Seal',
    content: '与示例社工服务中心的资助协议一式两份，需加盖公章。',
  });
  await stage.submit('officer', seal);
  await stage.decide('secretary', seal, 'Pass');

  stage.daysAgo(9);
  const camera = await stage.create('editor', matterType, {
    matter: '采购相机一台',
    matterType: 'Purchase',
    content: '用于项目探访时拍摄。',
    money: 8600,
  });
  await stage.submit('editor', camera);
  await stage.decide('secretary', camera, 'Reject', '今年的办公预算已用完，探访时先借用');

  stage.daysAgo(2);
  const printing = await stage.create('staff', matterType, {
    matter: '印制年度报告',
    matterType: 'Purchase',
    content: '印 500 册，寄给捐赠人和伙伴机构。\n已比较三家报价，选最低的一家。',
    money: 4500,
  });
  await stage.submit('staff', printing);

  stage.daysAgo(1);
  const lease = await stage.create('secretary', matterType, {
    matter: '续签办公室租约',
    matterType: 'Contract',
    content: '续租一年，租金不变。',
    money: 72_000,
  });
  await stage.submit('secretary', lease);
}
