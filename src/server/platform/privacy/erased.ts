import { ERASED_NAME } from '@/domain/records/erasure';
import { conflict } from '../refusal';

/** An erased record keeps its hours or its gifts, so a name written back would tell whose they were. */
export function refuseIfErased(person?: { name: string }): void {
  if (person?.name === ERASED_NAME) throw conflict('个人信息已经抹除，这份档案不能再改。需要时请另建一份');
}
