import { Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { enrolment, enrolmentSheet } from '@/domain/people/enrolment';
import { ImportWizard } from '@/ui/import/import-wizard';
import { Confirm } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { ProjectSelect } from './choosers';

/** Imports a list of people into a project, and first asks which unless it is given one. */
export function ImportButton({ projectId: given }: { projectId?: string }): ReactNode {
  const [step, setStep] = useState<'project' | 'file'>();
  const [chosen, setChosen] = useState('');
  const close = (): void => setStep(undefined);
  if (!useMay(enrolment)('Import')) return null;
  return (
    <>
      <QuietButton onClick={() => setStep(given ? 'file' : 'project')}>
        <Upload /> 导入名单
      </QuietButton>
      {step === 'project' && (
        <Confirm
          title="导入到哪个项目"
          label="下一步"
          size="sm"
          staysOpen
          disabled={!chosen}
          action={() => setStep('file')}
          onClose={close}
        >
          <ProjectSelect value={chosen} onChange={setChosen} />
        </Confirm>
      )}
      {step === 'file' && (
        <ImportWizard record={enrolmentSheet} into={{ projectId: given ?? chosen }} onClose={close} />
      )}
    </>
  );
}
