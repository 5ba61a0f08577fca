package dev.firn.id;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import dev.firn.id.Claim.Write;
import dev.firn.id.NumberSource.Choice;
import dev.firn.id.Tenure.Finding;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * Claims, renews and releases a number. A grant is opened or extended only after the
 * ledger has confirmed a compare-and-set that covers it. Not thread-safe: {@link Keeper}
 * or {@link BackfillKeeper} makes one call at a time.
 */
final class GrantProtocol {

	/** A write that lands after this many more were sent is taken for a clone's. */
	private static final int MAX_UNCONFIRMED = 1_024;

	/** A late write of ours can land between a reading and the release. */
	private static final int RELEASE_ROUNDS = 3;

	private final Settings settings;

	private final TimedLedger ledger;

	private final GrantSlot slot;

	private final NumberSource source;

	private final StartChecks checks;

	private final LossReporter reporter;

	private final Deque<Write> unconfirmed = new ArrayDeque<>();

	private volatile @Nullable Tenure tenure;

	private long writes;

	/** The latest time by which a ceiling of the present claim has been reckoned. */
	private long furthest = Long.MIN_VALUE;

	/** Whether a loss has been reported, and no write confirmed since. */
	private volatile boolean mending;

	GrantProtocol(Settings settings, TimedLedger ledger, GrantSlot slot, NumberSource source, LossReporter reporter) {
		this.settings = settings;
		this.ledger = ledger;
		this.slot = slot;
		this.reporter = reporter;
		this.source = source;
		this.checks = new StartChecks(settings);
	}

	/** Renews the number, or claims one if none is held. */
	Outcome advance(BothClocks now, long ceiling) {
		Tenure held = this.tenure;
		if (held == null) {
			return claim(now, ceiling);
		}
		if (this.furthest > now.node() + this.settings.tolerance() && held.grant().lastUsed() <= now.node()) {
			// A false time has reached the ledger, and no id. Only a release can take it
			// back.
			held.grant().end();
		}
		if (held.grant().hasEnded()) {
			return claimAfresh(now, ceiling);
		}
		long renewed = Math.max(held.record().ceiling(), ceiling);
		if (this.unconfirmed.isEmpty()
				&& grant(held.claim(), held.record(), renewed, now) instanceof Outcome.Granted done) {
			return done;
		}
		NodeRecord found = this.ledger.record(held.claim().number()).orElse(null);
		return switch (examine(held, found, now)) {
			case OURS, WENT_BACK -> grant(held.claim(), found, renewed, now);
			case FREED, TAKEN -> claim(now, ceiling);
		};
	}

	private Outcome claimAfresh(BothClocks now, long ceiling) {
		if (!release(now)) {
			return new Outcome.Outraced(this.slot.grant().number());
		}
		giveUp();
		return claim(now, ceiling);
	}

	/**
	 * Judges the record that was read back, and draws the consequences short of writing.
	 */
	private Finding examine(Tenure held, @Nullable NodeRecord found, BothClocks now) {
		Finding finding = held.explain(found, this.unconfirmed);
		if (finding == Finding.WENT_BACK) {
			if (!this.mending) {
				this.mending = true;
				this.reporter.wentBack(held, now);
			}
			requireLayout(this.ledger.recordLayout(this.checks.layoutRecord()));
		}
		if (found != null && (finding == Finding.FREED || finding == Finding.TAKEN)) {
			giveUp();
			this.reporter.lost(held, found, finding, now);
		}
		return finding;
	}

	private Outcome claim(BothClocks now, long ceiling) {
		Optional<String> layout = this.ledger.layout();
		layout.ifPresent(this::requireLayout);
		List<NodeRecord> records = this.ledger.records();
		Write landed = landedIn(records);
		if (landed != null) {
			// A record that can be read may not be durable yet, so it grants
			// nothing until it has been written again.
			return grant(landed.claim(), landed.record(), ceiling, now);
		}
		Choice choice = this.source.choose(records, now);
		if (choice.waitMillis() > 0) {
			return new Outcome.Wait(choice.waitMillis(), choice.record());
		}
		if (layout.isEmpty()) {
			requireLayout(this.ledger.recordLayout(this.checks.layoutRecord()));
		}
		NodeRecord old = choice.record();
		this.checks.canBeReplaced(old);
		long nonce = Math.floorMod(this.settings.host().secureRandom(), ClaimMark.NONCES);
		long floor = (old != null) ? old.ceiling() : this.source.floorOfUnused(now);
		Outcome outcome = grant(new Claim(choice.number(), nonce, floor, now.ledger(), old), old, ceiling, now);
		return (outcome instanceof Outcome.Granted) ? new Outcome.Granted(withOwn(records)) : outcome;
	}

	private List<NodeRecord> withOwn(List<NodeRecord> records) {
		NodeRecord own = Objects.requireNonNull(this.tenure).record();
		return Stream.concat(Stream.of(own), records.stream().filter((it) -> it.number() != own.number())).toList();
	}

	private @Nullable Write landedIn(List<NodeRecord> records) {
		return this.unconfirmed.stream()
			.filter((sent) -> records.stream().anyMatch(sent::isStoredAs))
			.findAny()
			.orElse(null);
	}

	private void requireLayout(String recorded) {
		// The namespace may have been reset under this node, which then holds a grant
		// that nobody else knows of.
		if (!recorded.equals(this.checks.layoutRecord())) {
			giveUp();
		}
		this.checks.layoutMatches(recorded);
	}

	private void giveUp() {
		if (this.tenure != null) {
			this.tenure.grant().end();
			this.tenure = null;
			this.furthest = Long.MIN_VALUE;
			this.unconfirmed.clear();
		}
	}

	/** Replaces a record with one of ours, never lowering its ceiling. */
	private Outcome grant(Claim claim, @Nullable NodeRecord old, long wanted, BothClocks now) {
		long ceiling = (old != null) ? Math.max(old.ceiling(), wanted) : wanted;
		Tenure held = this.tenure;
		Grant running = (held != null) ? held.grant() : null;
		this.furthest = Math.max(this.furthest, now.node());
		Write confirmed = write(claim, ++this.writes, old, ceiling, now);
		if (confirmed == null) {
			return new Outcome.Outraced(claim.number());
		}
		Grant grant = (running != null) ? running : this.slot.open(claim.number(), claim.floor(), ceiling);
		grant.extend(ceiling);
		this.tenure = new Tenure(this.settings, grant, confirmed);
		this.unconfirmed.clear();
		this.mending = false;
		return new Outcome.Granted(List.of());
	}

	/** The release at close, which has no later attempt. */
	void releaseOrFail(BothClocks now) {
		if (!release(now)) {
			throw new LedgerException("The ledger refused the release " + RELEASE_ROUNDS + " times.");
		}
	}

	/**
	 * Ends the grant, and then gives back the part of it that was not used.
	 * @return false if the record kept changing
	 */
	private boolean release(BothClocks now) {
		for (int round = 0; round < RELEASE_ROUNDS; round++) {
			Tenure held = this.tenure;
			if ((held != null) ? release(held, round > 0, now) : releaseUnconfirmed(now)) {
				return true;
			}
		}
		return false;
	}

	private boolean release(Tenure held, boolean wasRefused, BothClocks now) {
		long lastStamped = held.end(now);
		NodeRecord found = (wasRefused || !this.unconfirmed.isEmpty())
				? this.ledger.record(held.claim().number()).orElse(null) : held.record();
		return switch (examine(held, found, now)) {
			case OURS, WENT_BACK -> write(held.claim(), ClaimMark.RELEASE, found, lastStamped, now) != null;
			case FREED, TAKEN -> true;
		};
	}

	private boolean releaseUnconfirmed(BothClocks now) {
		Write landed = landedIn(this.ledger.records());
		return landed == null
				|| write(landed.claim(), ClaimMark.RELEASE, landed.record(), landed.claim().floor(), now) != null;
	}

	/**
	 * Returns the latest confirmed write, unless it is known to be lost. Any thread may
	 * ask.
	 */
	@Nullable Tenure confirmed() {
		return this.mending ? null : this.tenure;
	}

	boolean mayHoldNumber() {
		return this.tenure != null || !this.unconfirmed.isEmpty();
	}

	/** Returns the write if the ledger confirmed it. */
	private @Nullable Write write(Claim claim, long serial, @Nullable NodeRecord old, long ceiling, BothClocks now) {
		Zone zone = this.settings.zone();
		String name = this.settings.holder();
		NodeRecord record = new NodeRecord(claim.number(), this.ledger.freshVersion(), ceiling,
				this.settings.marked() ? new ClaimMark(claim.nonce(), claim.floor(), serial).after(name) : name,
				(zone != null) ? zone.name() : null, now.ledger(), serial == ClaimMark.RELEASE);
		if (this.unconfirmed.size() == MAX_UNCONFIRMED) {
			this.unconfirmed.removeFirst();
		}
		Write write = new Write(claim, serial, record);
		this.unconfirmed.add(write);
		if (this.ledger.compareAndSet((old != null) ? old.version() : NodeRecord.ABSENT, record)) {
			return write;
		}
		this.unconfirmed.removeLast();
		return null;
	}

}
