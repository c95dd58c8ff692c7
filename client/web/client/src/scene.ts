import type { AnimatorEvent, Hit } from "./api.js";
import type { Entity as EntityMessage } from "./generated/footfall/v1/play_pb.js";
import type { Remote } from "./remote.js";
import type { Replica } from "./replica.js";

/** What has come from the server, and waits for the moment at which its entity is drawn. */
export class Notices<Notice extends { readonly tick: number }> {
  /** Those that the last frame reached. */
  readonly due: Notice[] = [];
  private readonly waiting: Notice[] = [];

  constructor(private readonly entityOf: (notice: Notice) => number) {}

  add(notice: Notice): void {
    this.waiting.push(notice);
  }

  clear(): void {
    this.waiting.length = 0;
  }

  advance(replica: Replica): void {
    const { due, waiting } = this;
    if (due.length > 0) due.length = 0;
    let kept = 0;
    for (const notice of waiting) {
      if (notice.tick <= replica.drawnTick(this.entityOf(notice))) due.push(notice);
      else waiting[kept++] = notice;
    }
    if (kept < waiting.length) waiting.length = kept;
  }
}

interface Inspection {
  readonly tick: number;
  readonly entity: number;
  readonly message: EntityMessage | undefined;
}

/** What a frame shows. It outlasts connections, so a game sees a new one as entities going and coming. */
export class Scene {
  readonly entities = new Map<number, Remote>();
  readonly appeared: Remote[] = [];
  readonly vanished: Remote[] = [];
  readonly events = new Notices<AnimatorEvent>((event) => event.entity);
  readonly hits = new Notices<Hit>((hit) => hit.victim);
  readonly inspections = new Notices<Inspection>((inspection) => inspection.entity);
  inspected: EntityMessage | undefined;

  dropNotices(): void {
    this.events.clear();
    this.hits.clear();
    this.inspections.clear();
  }

  /** Draws the replica at its render tick. */
  show(replica: Replica): void {
    const { entities, appeared, vanished } = this;
    const { renderTick } = replica;
    appeared.length = vanished.length = 0;
    for (const remote of entities.values()) {
      if (replica.remotes.get(remote.id) === remote && remote.isShownAt(renderTick)) continue;
      entities.delete(remote.id);
      vanished.push(remote);
    }
    for (const remote of replica.remotes.values()) {
      if (!remote.isShownAt(renderTick)) continue;
      remote.playback.draw(renderTick, remote);
      if (entities.has(remote.id)) continue;
      entities.set(remote.id, remote);
      appeared.push(remote);
    }

    this.events.advance(replica);
    this.hits.advance(replica);
    this.inspections.advance(replica);
    for (const { message } of this.inspections.due) this.inspected = message;
  }
}
