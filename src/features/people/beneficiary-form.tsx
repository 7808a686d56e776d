import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ComponentProps, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { request } from '@/api/client';
import { ONCE } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { beneficiary, beneficiaryCalls, beneficiaryForms } from '@/domain/people/beneficiary';
import type { BeneficiaryKind } from '@/domain/people/enums';
import { readResidentId } from '@/domain/values/resident-id';
import { isMasked } from '@/domain/values/text';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { TextLink } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useSettled } from '@/ui/use-settled';
import { BANK, CONSENT, FAMILY, HOME, IDENTITY, SCHOOL, SCHOOL_CONTACT } from './sections';

/** As soon as a whole ID number is typed, fills in what it says and asks whether its holder has a record. */
function IdNumberHelp(): ReactNode {
  const { form, dto } = useFormState();
  const { control, setValue } = form;
  const [idType, typed = ''] = useWatch({ control, name: ['idType', 'idCardNo'] }) as string[];
  const reading =
    idType === 'IdCard' && !isMasked(typed) && typed.trim().length >= 18 ? readResidentId(typed) : undefined;
  const { number, sex, birthDate } = reading?.value ?? {};
  const [other, setOther] = useState('');
  const { onType } = useSettled(setOther);
  const otherNumber = idType !== 'IdCard' && idType !== 'None' && !isMasked(typed) ? typed.trim() : '';
  const askLater = useEffectEvent(onType);
  useEffect(() => askLater(otherNumber), [otherNumber]);
  useEffect(() => {
    if (!sex || !birthDate) return;
    setValue('sex', sex, { shouldValidate: true });
    setValue('birthDate', birthDate, { shouldValidate: true });
  }, [sex, birthDate, setValue]);

  const input = { idCardNo: number ?? (other === otherNumber ? other : ''), id: dto && String(dto.id) };
  // Not under the service's key: the call is a POST, whose own event would have it asked again.
  const { data } = useQuery({
    queryKey: ['id check', input],
    queryFn: () => request(beneficiaryCalls.checkExist, input, { quiet: true }),
    enabled: input.idCardNo !== '',
    ...ONCE,
  });
  if (reading?.error) return <Notice status="error">证件号{reading.error}</Notice>;
  if (!data?.exists) return null;
  return (
    <Notice status="warning">
      这个证件号已有档案
      {data.match ? (
        <>
          ：
          <TextLink to={pathTo(pathsOf(beneficiary).detail, data.match.id)} variant="underline">
            {data.match.realName} {data.match.code}
          </TextLink>
        </>
      ) : (
        '。如果不是贵机构登记的，请联系基金会'
      )}
    </Notice>
  );
}

interface BeneficiaryFormProps {
  kind: BeneficiaryKind;
  next?: ComponentProps<typeof FormPage>['next'];
}

export function BeneficiaryForm({ kind, next }: BeneficiaryFormProps): ReactNode {
  const isSchool = kind === 'School';
  return (
    <FormPage
      key={kind}
      record={beneficiaryForms[kind]}
      paths={pathsOf(beneficiary)}
      preset={{ beneficiaryType: kind }}
      description={isSchool ? '学校' : '证件号和银行账号加密保存。同意书、身份证、户口簿和家庭照片请作为附件上传。'}
      next={next}
    >
      {!isSchool && (
        <>
          <Inputs {...IDENTITY} />
          <IdNumberHelp />
        </>
      )}
      {(isSchool ? [SCHOOL, SCHOOL_CONTACT, BANK] : [HOME, CONSENT, FAMILY, BANK]).map((section) => (
        <Inputs key={section.title} {...section} />
      ))}
    </FormPage>
  );
}
