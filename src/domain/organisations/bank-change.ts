import { bankFields, organizationUnit } from '../identity/organization-unit';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';

const { payeeName, payeeBankName, payeeBankAccount } = bankFields;

/** The old account stands until this is approved. */
export const bankChange = defineRecord({
  name: 'bankChange',
  label: '账户变更',
  service: 'PartnerBankChange',
  permission: 'Pages.PartnerBankChange',
  addressedTo: 'organizationUnitId',
  fields: {
    organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
    payeeName: { ...payeeName, required: true },
    payeeBankName: { ...payeeBankName, required: true },
    payeeBankAccount: { ...payeeBankAccount, required: true },
    reason: f.longText('变更原因', { required: true, hint: '请附上开户许可证或银行出具的证明' }),
    previousName: f.text('原户名', { computed: true }),
    previousBankName: f.text('原开户行', { computed: true }),
    previousBankAccount: f.text('原银行账号', { computed: true, sensitive: true }),
  },
  title: 'payeeName',
  filters: { organizationUnitId: 'equals' },
  approval: {
    matterType: 'PartnerBankChange',
    label: '伙伴账户变更',
    codePrefix: 'ZH',
    drafts: 'author',
    defaultFlow: ['项目官员', '财务'],
    summary: ['organizationUnitId', 'payeeBankName'],
  },
});
