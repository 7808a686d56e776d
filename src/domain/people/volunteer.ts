import { organizationUnit } from '@/domain/identity/organization-unit';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { readMobile } from '../values/text';
import { sexes, volunteerStatuses } from './enums';

/** What volunteers say about themselves. */
export const signUpFields = {
  name: f.text('姓名', { required: true, maxLength: 50 }),
  phoneNumber: f.text('手机', { required: true, identifier: true, format: readMobile }),
  sex: f.choice('性别', sexes),
  birthDate: f.date('出生日期'),
  skills: f.text('特长'),
  emergencyContact: f.text('紧急联系人', { hint: '姓名和电话' }),
};

export const volunteer = defineRecord({
  name: 'volunteer',
  label: '志愿者',
  service: 'Volunteer',
  permission: 'Pages.Volunteer',
  addressedTo: 'organizationUnitId',
  holdsPersonalData: true,
  pickable: 'own',
  exportable: true,
  fields: {
    ...signUpFields,
    organizationUnitId: f.ref('机构', organizationUnit, { hint: '不选则为本机构' }),
    insuredUntil: f.date('保险到期'),
    status: f.choice('状态', volunteerStatuses, { lifecycle: true, computed: true, default: 'Pending' }),
    opinion: f.longText('审核意见', { computed: true }),
    serviceHours: f.decimal('服务时长（小时）', { computed: true, default: 0 }),
    /** How often their personal link has been replaced. */
    passNo: f.integer('个人链接的版次', { computed: true, internal: true, default: 0 }),
    remark: f.longText('备注'),
  },
  title: 'name',
  search: ['phoneNumber', 'skills'],
  filters: { name: 'contains', phoneNumber: 'contains', organizationUnitId: 'equals', status: 'equals' },
  unique: [['phoneNumber']],
});
export type Volunteer = Dto<typeof volunteer>;

export const shiftFields = {
  date: f.date('服务日期', { required: true, default: 'today' }),
  hours: f.decimal('时长（小时）', { required: true, min: 0.01 }),
  content: f.text('服务内容', { required: true }),
};

/** One spell of service. A volunteer's hours are the sum of these. */
export const volunteerShift = defineRecord({
  name: 'volunteerShift',
  label: '志愿服务记录',
  service: volunteer.service,
  permission: volunteer.permission,
  fields: {
    volunteerId: f.ref('志愿者', volunteer, { required: true }),
    ...shiftFields,
    /** The id of the record that gave the hours; null when they were entered by hand. */
    sourceId: f.text('来源', { internal: true }),
  },
  title: 'content',
  unique: [['volunteerId', 'sourceId']],
});
