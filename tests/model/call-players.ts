import { callOf, publishedCall, type Guest, type PublishedCall } from '../support/calls';
import type { Client } from '../support/client';
import { submitted } from '../support/foundation';

/** Plays the three lifecycles of an open call through the API. */
export function callPlayers(officer: Client, secretary: Client, projectSeriesId: string) {
  const input = callOf(projectSeriesId, { expertCount: 1 });
  async function seatExpert(call: PublishedCall) {
    const expert = await call.addExpert('钱');
    await expert.declare();
    return expert;
  }
  async function decide(call: PublishedCall, winner?: Guest) {
    const awards = winner ? [[winner.id, 1000] as [string, number]] : [];
    await (await submitted(officer, 'CallDecision', call.decisionOf(...awards))).decide(secretary, 'Pass');
  }

  return {
    async 'open-call'() {
      let call: PublishedCall;
      let guests: Guest[];
      return {
        async send(event: string) {
          if (event === 'Decide') return decide(call, guests.shift());
          if (event !== 'Publish') {
            await call.send(event, { deadline: input.deadline, cancelReason: '不办了' });
            return event === 'StartScoring' ? (await seatExpert(call)).score() : undefined;
          }
          call = await publishedCall(officer, input);
          guests = [await call.apply('甲'), await call.apply('乙')];
          return call.screen('Accept', [guests[0]!.id, guests[1]!.id]);
        },
        state: async () => (await call.send('Get')).status,
      };
    },

    async 'call-application'() {
      const call = await publishedCall(officer, input);
      const guest = await call.start('甲');
      return {
        async send(event: string) {
          if (['Save', 'Submit', 'Withdraw'].includes(event))
            return guest.who.call(`CallApplicant/${event}`, guest.typed);
          if (['Accept', 'Refuse', 'AskForPapers'].includes(event)) return call.screen(event, [guest.id], '意见');
          const { status, intentionId } = (await guest.own()).application;
          if (event === 'Drop')
            return secretary.call('ExternalProjectIntention/Void', { id: intentionId, opinion: '放弃' });
          if (status === 'Eligible') {
            await call.startScoring();
            await (await seatExpert(call)).score();
          }
          return decide(call, event === 'Award' ? guest : undefined);
        },
        state: guest.status,
      };
    },

    async 'call-review'() {
      const call = await publishedCall(officer, input);
      const { id: applicationId } = await call.apply('甲');
      await call.screen('Accept', [applicationId]);
      await call.startScoring();
      const expert = await seatExpert(call);
      const [{ id }] = (await expert.desk()).items;
      return {
        send: (event: string) =>
          event === 'Submit' ? expert.score() : expert.who.call(`CallReview/${event}`, { id, marks: {} }),
        state: async () => (await officer.call('CallExpert/GetReviews', { applicationId })).items[0].status,
      };
    },
  };
}
