package dev.firn.id;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

/** A shared ledger whose faults a test chooses. */
class FaultyLedger implements Ledger {

	static final Namespace DEFAULT = new Namespace("default");

	final AtomicInteger calls = new AtomicInteger();

	final AtomicInteger callsToFail = new AtomicInteger();

	final AtomicInteger repliesToLose = new AtomicInteger();

	final AtomicInteger writesToDelay = new AtomicInteger();

	final List<Runnable> delayedWrites = new ArrayList<>();

	volatile MemoryLedger store = new MemoryLedger();

	volatile InstantSource clock;

	volatile boolean down;

	volatile boolean local;

	/** Refuses every write, as a server does that lies behind a stale replica. */
	volatile boolean refusing;

	volatile boolean incidentsAreDown;

	volatile Runnable beforeWrite = () -> {
	};

	NodeRecord recordOf(int number) {
		return this.store.record(DEFAULT, number).orElseThrow();
	}

	/** Writes a record as another node would. */
	void put(int number, String holder, long ceiling, long heartbeat) {
		long version = this.store.record(DEFAULT, number).map(NodeRecord::version).orElse(NodeRecord.ABSENT);
		this.store.compareAndSet(DEFAULT, version,
				new NodeRecord(number, version + 1, ceiling, holder, null, heartbeat, false));
	}

	/** Marks a record as released, as its holder or an operator would. */
	void release(int number, long ceiling) {
		NodeRecord old = recordOf(number);
		this.store.compareAndSet(DEFAULT, old.version(),
				new NodeRecord(number, old.version() + 1, ceiling, old.holder(), null, old.heartbeat(), true));
	}

	/** Returns a copy of the store, to put in its place later. */
	MemoryLedger dump() {
		MemoryLedger copy = new MemoryLedger();
		this.store.layout(DEFAULT).ifPresent((layout) -> copy.recordLayout(DEFAULT, layout));
		this.store.records(DEFAULT).forEach((record) -> copy.compareAndSet(DEFAULT, NodeRecord.ABSENT, record));
		return copy;
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		reach(namespace);
		this.beforeWrite.run();
		if (this.refusing) {
			return false;
		}
		if (takeOne(this.writesToDelay)) {
			this.delayedWrites.add(() -> this.store.compareAndSet(namespace, expectedVersion, next));
			throw new LedgerException("No reply.");
		}
		boolean applied = this.store.compareAndSet(namespace, expectedVersion, next);
		if (takeOne(this.repliesToLose)) {
			throw new LedgerException("No reply.");
		}
		return applied;
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		return reach(namespace).records(namespace);
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		return reach().layout(namespace);
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		this.beforeWrite.run();
		return reach().recordLayout(namespace, layout);
	}

	@Override
	public OptionalLong time() {
		reach();
		return (this.clock != null) ? OptionalLong.of(this.clock.millis()) : OptionalLong.empty();
	}

	@Override
	public String resetStatement(Namespace namespace) {
		return "erase " + namespace;
	}

	@Override
	public boolean isLocal() {
		return this.local;
	}

	private MemoryLedger reach(Namespace namespace) {
		if (this.incidentsAreDown && StoredIncident.isReserved(namespace)) {
			throw new LedgerException("Permission denied.");
		}
		return reach();
	}

	private MemoryLedger reach() {
		this.calls.incrementAndGet();
		if (this.down || takeOne(this.callsToFail)) {
			throw new IllegalStateException("Connection\nrefused");
		}
		return this.store;
	}

	private static boolean takeOne(AtomicInteger faults) {
		return faults.getAndUpdate((left) -> Math.max(left - 1, 0)) > 0;
	}

}
