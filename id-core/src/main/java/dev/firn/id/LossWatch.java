package dev.firn.id;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.function.Supplier;

import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.IncidentLog;
import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a node informed of the losses that it did not see itself, from the ledger's seal
 * and its stored incidents, and stores those that it did. It has a task and calls of its
 * own, so that no inspection and no incident holds up a renewal. Thread-safe.
 */
final class LossWatch {

	private static final Logger logger = System.getLogger(SnowflakeGenerator.class.getName());

	/**
	 * How often the seal is read while a promotion is undecided, and the most often at
	 * all.
	 */
	static final long POLL = 1_000;

	private final Settings settings;

	private final IncidentLog incidents;

	private final TimedLedger ledger;

	private final SealWitness seal;

	private final IncidentArchive archive;

	private volatile Host.@Nullable Schedule schedule;

	private volatile long dueAt = Long.MIN_VALUE;

	private volatile long announcedCopy;

	/** Whether the last inspection left a promotion to other nodes. */
	private volatile boolean waiting;

	private volatile boolean loggedFailure;

	LossWatch(Settings settings, IncidentLog incidents, Supplier<@Nullable Tenure> confirmed) {
		this.settings = settings;
		this.incidents = incidents;
		this.ledger = new TimedLedger(settings);
		this.seal = new SealWitness(settings, incidents, confirmed);
		this.archive = new IncidentArchive(settings, incidents);
		incidents.onChange(this::wake);
	}

	/**
	 * Tells whether a claim may go ahead. After a promotion it waits for the running
	 * nodes, which must first write any lost records again.
	 * @throws LedgerException if the seal cannot be read or written
	 */
	boolean isDecided(TimedLedger claimants, @Nullable Glance glance) {
		return (glance != null && showsTheSealInOrder(glance)) || verdict(claimants).isPresent();
	}

	/** The end of a wait takes a full inspection, which resets it. */
	private boolean showsTheSealInOrder(Glance glance) {
		return glance.seal().isSettled() && !this.waiting;
	}

	/**
	 * Takes what came with a claim or a renewal in place of the next look, or looks at
	 * once if it shows news.
	 */
	void renewed(@Nullable Glance glance) {
		if (glance == null) {
			return;
		}
		long now = this.settings.host().monotonicMillis();
		if (showsTheSealInOrder(glance) && !isNews(glance.seal().copiedAt()) && this.archive.matches(glance.incidents())
				&& this.seal.noteInOrder()) {
			this.dueAt = now + interval() + POLL;
		}
		else {
			this.dueAt = now;
			wake();
		}
	}

	private boolean isNews(long copiedAt) {
		return copiedAt != 0 && copiedAt != this.announcedCopy;
	}

	private OptionalLong verdict(TimedLedger caller) {
		OptionalLong copiedAt = this.seal.inspect(caller);
		if (copiedAt.isEmpty() && !this.waiting) {
			logger.log(Level.INFO, "The ledger's server has been promoted. Claims wait up to 30 s for a running node "
					+ "to say whether that lost any writes.");
		}
		this.waiting = copiedAt.isEmpty();
		return copiedAt;
	}

	/**
	 * Asks the ledger afresh whether it is known to have lost writes.
	 * @throws LedgerException if it cannot be asked
	 */
	Past askAboutThePast() {
		OptionalLong copiedAt = verdict(this.ledger);
		if (copiedAt.isEmpty()) {
			return Past.UNDECIDED;
		}
		return (copiedAt.getAsLong() != 0 || this.archive.tellsOfALoss() || knowsOfALoss()) ? Past.LOST : Past.WHOLE;
	}

	boolean knowsOfALoss() {
		return this.incidents.latest().stream().anyMatch((incident) -> incident.counter() == null);
	}

	/**
	 * Takes a first look, and then one for each heartbeat, unless glances replace them.
	 */
	void start() {
		if (this.settings.host().monotonicMillis() >= this.dueAt) {
			lookWithin(TimedLedger.TIMEOUT);
			this.dueAt = this.settings.host().monotonicMillis() + interval();
		}
		this.schedule = this.settings.host().schedule(this::tick);
	}

	private long interval() {
		return Math.max(this.settings.runway().heartbeatInterval(), POLL);
	}

	private long tick() {
		Host host = this.settings.host();
		long began = host.monotonicMillis();
		boolean due = began >= this.dueAt;
		if (due) {
			this.dueAt = began + interval();
		}
		// An unlimited runway promises to leave the ledger alone.
		if ((due && !this.settings.runway().isUnlimited()) || this.archive.hasUnsaved()) {
			look();
		}
		return Math.max(1, this.dueAt - host.monotonicMillis());
	}

	private void wake() {
		Host.Schedule running = this.schedule;
		if (running != null) {
			running.runSoon();
		}
	}

	private void look() {
		long copiedAt = 0;
		try {
			copiedAt = verdict(this.ledger).orElse(0);
		}
		catch (LedgerException ex) {
			logger.log(Level.DEBUG, "Could not inspect the ledger's seal", ex);
		}
		try {
			announce(copiedAt);
			this.archive.exchange();
			this.loggedFailure = false;
		}
		catch (LedgerException ex) {
			failed(ex);
		}
	}

	private void announce(long copiedAt) {
		if (isNews(copiedAt)) {
			// Dated by the seal, so that it is the same incident on every node.
			Incident copy = new Incident(Kind.STORE_COPIED, Instant.ofEpochMilli(copiedAt), null, null, null, null);
			this.archive.reportOnce(copy, () -> {
				this.announcedCopy = copiedAt;
				this.incidents.report(copy, "The ledger of namespace '" + this.settings.namespace()
						+ "' is a restored dump, a recovery to an earlier time, or a clone, and may have forgotten numbers "
						+ "that were used. If its original is still in use, the two can give out one number: keep them "
						+ "apart with zones.");
			});
			this.announcedCopy = copiedAt;
		}
	}

	private void failed(LedgerException cause) {
		// A ledger that is merely down has been logged by the renewal.
		if (this.archive.hasUnsaved() && !this.loggedFailure) {
			this.loggedFailure = true;
			logger.log(Level.WARNING, () -> "An incident could not be written to the ledger, so other nodes may not "
					+ "show it. " + Text.causeOf(cause));
		}
		logger.log(Level.DEBUG, "Could not read or write the ledger's incidents", cause);
	}

	void stop() {
		Host.Schedule running = this.schedule;
		this.schedule = null;
		if (running != null) {
			running.cancel();
		}
	}

	/** Makes a look due, since what an earlier start saw may be long out of date. */
	void beforeClaim() {
		this.dueAt = Long.MIN_VALUE;
	}

	/**
	 * Stores what was found while closing. This is also a node's last chance to testify
	 * to a switchover.
	 */
	void lookOnceMore() {
		lookWithin(Keeper.RELEASE_TIMEOUT);
	}

	boolean hasUnsaved() {
		return this.archive.hasUnsaved();
	}

	private void lookWithin(long limit) {
		try {
			this.ledger.within(limit, () -> {
				look();
				return true;
			});
		}
		catch (LedgerException ex) {
			failed(ex);
		}
	}

	/** What is known of the writes that a ledger has confirmed. */
	enum Past {

		/** No loss has been found. */
		WHOLE,

		/** It has lost some, or is a copy. */
		LOST,

		/** Its server has been promoted, and running nodes have yet to speak. */
		UNDECIDED

	}

}
