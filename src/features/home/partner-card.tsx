import { Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { organisationPages, PROFILE_FORM_PATH } from '@/domain/organisations/pages';
import { callsOf } from '@/domain/records/calls';
import { chinaDate } from '@/domain/values/dates';
import { pathTo } from '@/ui/feature';
import { Panel, TextLink } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

/** What a partner's home starts with: whom they work with, and what their profile still lacks. */
export function PartnerCard(): ReactNode {
  const {
    organizationUnit: { id, displayName },
    tenant,
  } = useViewer();
  const unit = useQuery(query(callsOf(organizationUnit).get, { id })).data;
  const [today] = useState(() => chinaDate(new Date()));
  const editPath = pathTo(PROFILE_FORM_PATH, id);
  const gaps = unit
    ? [
        {
          isOpen: !unit.payeeBankAccount,
          text: '还没有登记收款账户，登记后基金会才能拨款。',
          to: organisationPages.bankChange.paths.create,
          action: '去登记',
        },
        {
          isOpen: unit.licenseExpiryDate !== null && unit.licenseExpiryDate < today,
          text: `登记证书已于 ${unit.licenseExpiryDate} 到期。`,
          to: editPath,
          action: '去更新',
        },
        { isOpen: !unit.contactMobilePhone, text: '还没有填写联系人和手机。', to: editPath, action: '去填写' },
      ].filter(({ isOpen }) => isOpen)
    : [];
  return (
    <Panel
      title={displayName}
      actions={
        <TextLink to="/organization/detail" flexShrink={0}>
          机构资料
        </TextLink>
      }
    >
      <Stack gap={3}>
        <Text color="fg.muted">贵机构是{tenant.name}的合作伙伴。这里只有贵机构自己的记录，其他伙伴看不到。</Text>
        {gaps.map(({ text, to, action }) => (
          <Notice key={text} status="warning">
            {text}{' '}
            <TextLink to={to} variant="underline" color="inherit">
              {action}
            </TextLink>
          </Notice>
        ))}
      </Stack>
    </Panel>
  );
}
