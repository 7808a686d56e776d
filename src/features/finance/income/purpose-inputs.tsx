import { useEffect, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { DeclaredInput } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';

/** Only restricted income names a fund. */
export function PurposeInputs(): ReactNode {
  const { form } = useFormState();
  const isRestricted = useWatch({ control: form.control, name: 'capitalProperty' }) === 'Finite';
  useEffect(() => {
    if (!isRestricted && form.getValues('fundId')) form.setValue('fundId', null, { shouldDirty: true });
  }, [isRestricted, form]);
  return (
    <>
      <DeclaredInput name="capitalProperty" />
      {isRestricted && <DeclaredInput name="fundId" />}
    </>
  );
}
