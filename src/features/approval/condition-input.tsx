import { SimpleGrid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { conditionError, conditionFields, conditionOps, isQuantity, type Condition } from '@/domain/approval/flow';
import type { Declaration } from '@/domain/records/declaration';
import { Labelled, Select } from '@/ui/controls/controls';
import { FieldInput } from '@/ui/inputs/field-input';

export function ConditionInput({
  record,
  condition,
  onChange,
}: {
  record: Declaration;
  condition?: Condition;
  onChange: (condition?: Condition) => void;
}): ReactNode {
  const fields = Object.fromEntries(conditionFields(record));
  const field = condition && fields[condition.field];
  const choices = Object.fromEntries(Object.entries(fields).map(([name, { label }]) => [name, `看${label}`]));
  const choose = (name: string): void =>
    onChange(fields[name] && { field: name, op: isQuantity(fields[name]) ? 'gte' : 'eq', value: '' });
  return (
    <SimpleGrid columns={{ base: 1, sm: 3 }} gap={3}>
      <Labelled
        label="什么时候需要"
        error={condition && !field ? `原来的条件不适用于${record.label}，请重新选择` : undefined}
      >
        <Select
          blank="总是需要"
          choices={{ ...(condition && !field && { [condition.field]: '原来的条件' }), ...choices }}
          value={condition?.field ?? ''}
          onChange={choose}
        />
      </Labelled>
      {field && (
        <>
          <Labelled label="比较">
            <Select
              choices={isQuantity(field) ? conditionOps : { eq: conditionOps.eq }}
              value={condition.op}
              onChange={(op) => onChange({ ...condition, op: op as Condition['op'] })}
            />
          </Labelled>
          <Labelled label={field.label} error={condition.value === '' ? undefined : conditionError(record, condition)}>
            <FieldInput
              field={field}
              value={condition.value}
              onChange={(value) => onChange({ ...condition, value: String(value) })}
            />
          </Labelled>
        </>
      )}
    </SimpleGrid>
  );
}
