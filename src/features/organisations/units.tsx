import { Badge, Flex, Image, Text } from '@chakra-ui/react';
import { useMemo, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { organizationUnit, unitStatuses, type UnitStatus } from '@/domain/identity/organization-unit';
import { permissionTo } from '@/domain/identity/permissions';
import { SYSTEM_PERMISSION } from '@/domain/identity/session';
import { partnerApplication } from '@/domain/organisations/application';
import { bankChange } from '@/domain/organisations/bank-change';
import { orgComment } from '@/domain/organisations/comment';
import { partnerInvite } from '@/domain/organisations/invite';
import { organisationPages, PROFILE_FORM_PATH } from '@/domain/organisations/pages';
import { MEMBERS_PERMISSION, PROFILE_PERMISSION, unitCalls, type Unit } from '@/domain/organisations/unit-calls';
import { pathsOf } from '@/domain/pages/page';
import { isAdmitted, organisationLife } from '@/machines/organisation/machine';
import { Commands, type Offer } from '@/ui/commands';
import { AttachmentList } from '@/ui/controls/attachments';
import { Discussion } from '@/ui/discussion/slots';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Confirm } from '@/ui/modal';
import { ActionBar, LinkButton, Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Facts } from '@/ui/record/facts';
import { HistoryButton } from '@/ui/record/history';
import { Loaded, Notice } from '@/ui/states';
import { ShownRecord, useRecord, useRecordId } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { Comments } from './comments';
import { Members } from './members';
import { BANK, CONTACTS, PROFILE, REGISTRATION } from './sections';

const COLOURS: Record<UnitStatus, string> = { Applying: 'blue', Refused: 'red', Active: 'green', Suspended: 'gray' };
const standing = ({ status }: Unit): ReactNode => <Badge colorPalette={COLOURS[status]}>{unitStatuses[status]}</Badge>;

export function List(): ReactNode {
  const mayInvite = useMay(partnerInvite)('Create');
  return (
    <ListPage
      record={organizationUnit}
      actions={
        mayInvite && (
          <LinkButton quiet to={pathsOf(partnerInvite).create}>
            邀请伙伴
          </LinkButton>
        )
      }
      columns={[
        'displayName',
        { id: 'standing', label: '状态', width: 90, cell: standing },
        'organizationType',
        'regionName',
        'contactName',
        'contactMobilePhone',
      ]}
      moreColumns={[
        'creditCode',
        'legalForm',
        'serviceFieldId',
        'principalName',
        'licenseExpiryDate',
        'isRelatedParty',
        'creationTime',
      ]}
      filters={[
        'status',
        'regionName',
        'organizationType',
        'legalForm',
        'principalName',
        'contactName',
        'contactMobilePhone',
      ]}
    />
  );
}

function BankInputs(): ReactNode {
  return useFormState().dto?.organizationType !== 'Partner' && <Inputs of={organizationUnit} {...BANK} />;
}

export function Form(): ReactNode {
  return (
    <FormPage record={organizationUnit}>
      <Inputs of={organizationUnit} {...REGISTRATION} />
      <Inputs of={organizationUnit} {...CONTACTS} />
      <BankInputs />
      <Inputs of={organizationUnit} title="其他" names={['logoId', 'isRelatedParty']} />
    </FormPage>
  );
}

export function ProfileForm(): ReactNode {
  return (
    <FormPage
      record={organizationUnit}
      paths={{ list: organisationPages.profile.url, edit: PROFILE_FORM_PATH }}
      hidesAttachments
      description="名称、信用代码和登记类型有变化时，请联系基金会修改。"
    >
      <Inputs
        of={organizationUnit}
        title="登记信息"
        names={['logoId', 'registrationAuthority', 'licenseExpiryDate', 'serviceFieldId', 'introduction']}
      />
      <Inputs of={organizationUnit} {...CONTACTS} />
    </FormPage>
  );
}

function suspension({ id, displayName }: Unit, isSuspended: boolean): Offer {
  const verb = organisationLife.verbOf(isSuspended ? 'Suspend' : 'Resume');
  const send = (): Promise<unknown> => request(unitCalls.setSuspended, { id, isSuspended }, { quiet: true });
  return {
    dialog: (close) => (
      <Confirm
        title={`${verb}：${displayName}`}
        label={verb}
        size="sm"
        danger={isSuspended}
        action={send}
        onClose={close}
      >
        <Text>
          {isSuspended ? '对方的成员会立即退出，不能再登录。已有的记录都会保留。' : '对方的成员可以重新登录。'}
        </Text>
      </Confirm>
    ),
  };
}

function Profile({ unit }: { unit: Unit }): ReactNode {
  const { id, applicationId, attachments = [] } = unit;
  const { permissions } = useViewer();
  const [may, navigate] = [useMay(organizationUnit), useNavigate()];
  const shown = useMemo(() => ({ dto: unit, changes: [] }), [unit]);
  const isPartner = unit.organizationType === 'Partner' && isAdmitted(unit);
  const mayEdit = isPartner ? may('Edit') : isAdmitted(unit) && may('Edit') && permissions.includes(SYSTEM_PERMISSION);
  return (
    <ShownRecord value={shown}>
      {isPartner && !unit.payeeBankAccount && <Notice status="warning">还没有登记收款账户。拨款之前需要登记。</Notice>}
      {unit.refuseReason && <Notice status="warning">加入申请未通过：{unit.refuseReason}</Notice>}
      {PROFILE.map((section) => (
        <Facts key={section.title} of={organizationUnit} {...section} />
      ))}
      {attachments.length > 0 && (
        <Panel title="附件">
          <AttachmentList files={attachments} />
        </Panel>
      )}
      {isAdmitted(unit) && permissions.includes(MEMBERS_PERMISSION) && <Members unit={unit} />}
      {isPartner && permissions.includes(orgComment.permission) && <Comments unitId={id} />}
      {may('List') && <Discussion record={organizationUnit} id={id} />}
      <ActionBar>
        {isPartner && may('Delete') && (
          <DeleteButton
            record={organizationUnit}
            dto={unit}
            me="auto"
            onDeleted={() => navigate(pathsOf(organizationUnit).list, { replace: true })}
          />
        )}
        {applicationId && permissions.includes(partnerApplication.permission) && (
          <LinkButton quiet to={pathTo(pathsOf(partnerApplication).detail, applicationId)}>
            加入申请
          </LinkButton>
        )}
        {isPartner && may('Edit') && (
          <Commands
            life={organisationLife}
            of={unit}
            offers={{ Suspend: suspension(unit, true), Resume: suspension(unit, false) }}
          />
        )}
        {isPartner && permissions.includes(permissionTo('Create', bankChange)) && (
          <LinkButton quiet to={`${pathsOf(bankChange).create}?organizationUnitId=${id}`}>
            {unit.payeeBankAccount ? '变更账户' : '登记账户'}
          </LinkButton>
        )}
        {mayEdit && <LinkButton to={pathTo(pathsOf(organizationUnit).edit, id)}>编辑</LinkButton>}
        {permissions.includes(`${PROFILE_PERMISSION}.Edit`) && (
          <LinkButton to={pathTo(PROFILE_FORM_PATH, id)}>编辑</LinkButton>
        )}
      </ActionBar>
    </ShownRecord>
  );
}

/** The organisation in the address, or else the viewer's own. */
export function Detail(): ReactNode {
  const ownId = useViewer().organizationUnit.id;
  const id = useRecordId(organizationUnit) ?? ownId;
  const reading = useRecord(organizationUnit, id);
  const isStaffView = useMay(organizationUnit)('List');
  const unit = reading.data;
  const title = unit && (
    <Flex as="span" align="center" gap={3} wrap="wrap">
      {unit.logoImageUrl && <Image src={unit.logoImageUrl} alt="" boxSize={10} rounded="l2" objectFit="contain" />}
      {unit.displayName} {standing(unit)}
      {isStaffView && unit.isRelatedParty && <Badge colorPalette="orange">关联方</Badge>}
    </Flex>
  );
  return (
    <Page narrow title={title} actions={unit && isStaffView && <HistoryButton record={organizationUnit} id={id} />}>
      <Loaded query={reading}>{(dto) => <Profile unit={dto} />}</Loaded>
    </Page>
  );
}
