import { customForm, formAnswer } from '@/domain/forms/custom-form';
import './identity';
import { recordTable } from './record-table';

export const customForms = recordTable(customForm);
export const formAnswers = recordTable(formAnswer);
