import type { ReactNode } from 'react';
import { donation } from '@/domain/finance/donation';
import { readMoney } from '@/domain/values/money';
import { AccountSelect } from '@/features/finance/books/account-choice';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, FieldGrid, Inputs, LinesSection, useField } from '@/ui/form/inputs';
import { DONOR, RECEIPT, RECEIVED, TERMS } from './donation-sections';
import { PurposeInputs } from './purpose-inputs';

/** Goods never touch an account. Lines that are filled in stay in view, so that they can be taken out. */
function Received(): ReactNode {
  const isGoods = useField(donation, 'incomeType').value === 'Material';
  const [money, earlier] = [useField(donation, 'totalIncomeMoney').value, useField(donation, 'earlierGiftDate').value];
  const isReturn = (readMoney(money).value ?? 0) < 0 || Boolean(earlier);
  const hasGoods = useField(donation, 'goods').value.some(
    ({ goods, quantity, unitPrice }) => goods || quantity || unitPrice,
  );
  return (
    <>
      <FieldGrid title="到账信息">
        {RECEIVED.map((name) => (
          <DeclaredInput key={name} name={name} />
        ))}
        {isReturn && <DeclaredInput name="earlierGiftDate" />}
        {!isGoods && <AccountSelect />}
        {!isGoods && <DeclaredInput name="bankSerialNo" />}
      </FieldGrid>
      {(isGoods || hasGoods) && <LinesSection of={donation} name="goods" />}
    </>
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={donation}>
      <Received />
      <FieldGrid title="用途与约定">
        <PurposeInputs />
        {TERMS.map((name) => (
          <DeclaredInput key={name} name={name} />
        ))}
      </FieldGrid>
      <Inputs {...DONOR} />
      <Inputs {...RECEIPT} />
    </FormPage>
  );
}
