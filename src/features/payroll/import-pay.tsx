import { useState, type ReactNode } from 'react';
import { importPaySheet, paySheet } from '@/domain/payroll/pay-sheet';
import { month, payroll } from '@/domain/payroll/payroll';
import { formatYuan } from '@/domain/values/money';
import { FigureStrip } from '@/ui/figure';
import { useLooseFields } from '@/ui/form/loose-fields';
import { TableDialog } from '@/ui/import/table-dialog';
import { Confirm, DialogButton } from '@/ui/modal';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';

function ImportPay({ onClose }: { onClose: () => void }): ReactNode {
  const { values, inputs, isReady } = useLooseFields({ month }, { month: useToday().slice(0, 7) });
  const [isChosen, setChosen] = useState(false);
  if (!isChosen)
    return (
      <Confirm
        title="导入工资表"
        label="下一步"
        staysOpen
        isReady={isReady}
        action={() => setChosen(true)}
        onClose={onClose}
      >
        {inputs}
      </Confirm>
    );
  return (
    <TableDialog
      call={importPaySheet}
      input={values}
      of={paySheet}
      title={`导入 ${String(values.month)} 的工资表`}
      intro="按姓名对应到同事，读取应发、个税、社保、公积金、实发和卡号。应发减去扣款须等于实发。"
      verb="导入"
      back={{ label: '改选月份', onClick: () => setChosen(false) }}
      hasWork={({ newCount, changedCount }) => newCount + changedCount > 0}
      onClose={onClose}
    >
      {(report) => (
        <FigureStrip
          label="预览结果"
          figures={[
            ['新增', `${report.newCount} 人`],
            report.changedCount > 0 && ['按表更新', `${report.changedCount} 人`],
            report.existCount > 0 && ['没有变化', `${report.existCount} 人`],
            ['应发', formatYuan(report.grossMoney)],
            ['个税', formatYuan(report.taxMoney)],
            ['个人社保', formatYuan(report.insuranceMoney)],
            ['实发', formatYuan(report.netMoney)],
          ]}
        />
      )}
    </TableDialog>
  );
}

export const ImportPayButton = (): ReactNode =>
  useMay(payroll)('Import') && (
    <DialogButton dialog={(close) => <ImportPay onClose={close} />}>导入工资表</DialogButton>
  );
