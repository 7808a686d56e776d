import type { projectAgreement } from '@/domain/projects/agreement';
import { chinaDate } from '@/domain/values/dates';
import { saveTemporary } from '@/server/platform/files/uploads';
import type { Transact } from '@/server/platform/http/route';
import type { Written } from '@/server/platform/writing/records';
import { projectAgreementType } from '@/server/projects/agreements/agreements';
import { saveAgreement } from '@/server/projects/agreements/filling';
import { signAgreement } from '@/server/projects/agreements/signing';
import type { Stage } from './stage';

type Asked = Written<typeof projectAgreement>;

/** One page, which says that it is no real scan. */
const SCAN = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 67>> stream
BT /F 16 Tf 72 760 Td (A made-up stand-in for a signed copy.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF
`;

const asOfficer =
  (stage: Stage): Transact =>
  (work) =>
    stage.as('officer', work);

/** Makes an agreement and has it approved for the seal, on the day that the clock shows. */
export async function sealAgreement(stage: Stage, asked: Asked): Promise<string> {
  const { id } = await saveAgreement({ transact: asOfficer(stage), once: asOfficer(stage) }, asked);
  await stage.approve('officer', { type: projectAgreementType, id });
  return id;
}

export async function concludeAgreement(stage: Stage, asked: Asked): Promise<void> {
  const id = await sealAgreement(stage, asked);
  const scan = await saveTemporary(asOfficer(stage), '签署件（虚构）.pdf', [Buffer.from(SCAN)]);
  await stage.as('officer', (context) =>
    signAgreement(context, { id, signedDate: chinaDate(context.now), attachmentIds: [scan.id] }),
  );
}
