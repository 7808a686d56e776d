let serial = 0;
export const mobile = () => `1990001${String(++serial).padStart(4, '0')}`;

export const course = (more = {}) => ({
  title: '儿童保护',
  startTime: '2099-05-01 09:00',
  endTime: '2099-05-01 17:00',
  place: '会议室',
  ...more,
});

export const peopleParticulars = {
  volunteer: () => ({ phoneNumber: mobile() }),
  trainRecord: () => ({ phone: mobile() }),
};

export const peopleSamples = {
  trainRecord: async ({ admin }: any) => ({ trainId: (await admin.call('Train/Create', course())).id }),
};
