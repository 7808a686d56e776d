// Made-up names, spread as Chinese names are: a few surnames are very common.

const SURNAMES = '王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈';
const GIVEN =
  '伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍红建文辉力鹏飞斌宇浩凯健俊帆帅旭宁龙欢阳琳雪梅婷慧莹颖倩洁燕云峰亮成东波志国春海晓小子梓涵轩欣怡雨思佳嘉博睿晨诗梦瑶永新金荣德福庆生安康';

/** A repeatable stream of numbers in [0, 1). */
export function randomFrom(seed: number) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export const pick = <Item>(items: ArrayLike<Item>, chance: number) => items[Math.floor(chance * items.length)]!;

export function makeNames(howMany: number) {
  const random = randomFrom(20_260_101);
  const names = new Set(['爱心人士']);
  while (names.size < howMany)
    names.add(pick(SURNAMES, random() ** 2) + pick(GIVEN, random()) + (random() < 0.85 ? pick(GIVEN, random()) : ''));
  return [...names];
}
