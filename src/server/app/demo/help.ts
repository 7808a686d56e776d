import { questionTopicType, questionType } from '@/server/help/questions';
import type { Stage } from './stage';

const TOPICS: Record<string, Record<string, string | null>> = {
  申请资助: {
    '怎样申请一个项目？': '收到项目邀请后，先提交意向书。意向书通过后，再填写立项书和预算。',
    '申请被退回了怎么办？': '打开这条申请，按页面顶部的退回意见修改，再点“重新提交”。',
  },
  报告与变更: {
    '月总结什么时候交？': '每月结束后 5 天内提交。首页会列出快到期的报告。',
    '预算需要调整怎么办？': '请提交项目变更申请。变更通过之前，仍按原预算执行。',
    '项目可以延期几次？': null,
  },
  拨款与结算: {
    '结算需要哪些发票？': '每一笔支出都要有发票或收据，抬头为贵机构的全称。\n请拍照或扫描后作为附件上传。',
    '收款账户变了怎么办？': '请提交账户变更申请。基金会审批通过后，款项才会付到新账户。',
  },
};

export async function playHelp(stage: Stage): Promise<void> {
  stage.daysAgo(100);
  for (const [displayOrder, [name, answers]] of Object.entries(TOPICS).entries()) {
    const topic = await stage.create('officer', questionTopicType, { name, displayOrder });
    for (const [title, answer] of Object.entries(answers))
      await stage.create('officer', questionType, { topicId: String(topic.id), title, answer });
  }
}
