package dev.firn.id.block;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.seal.SealKeeper;

/** One named counter, from {@link BlockCounters#counter(String)}. Thread-safe. */
public final class BlockCounter {

	private static final AtomicReferenceFieldUpdater<BlockCounter, Cursor> CURSOR = AtomicReferenceFieldUpdater
		.newUpdater(BlockCounter.class, Cursor.class, "cursor");

	/** A cold pool and a first CREATE TABLE take longer than a caller should wait. */
	private static final long PREPARE_TIMEOUT = 30_000;

	private final CounterSetup setup;

	private volatile CounterWorker worker;

	private volatile Cursor cursor;

	private volatile boolean prepared;

	BlockCounter(CounterSetup setup, Heartbeat heartbeat) {
		this.setup = setup;
		this.worker = new CounterWorker(setup, new CounterVisits(setup, heartbeat), this::lifted);
		this.cursor = emptyCursor();
	}

	/**
	 * Returns a number that no node has been given before, above every one that this node
	 * has returned.
	 * @throws IdUnavailableException if this node has none left and the store gives none
	 * in time
	 */
	public long next() {
		Cursor current = this.cursor;
		long index = current.take();
		return (index < current.count()) ? current.numberAt(index) : nextAfter(current);
	}

	/**
	 * Returns a number if this node's present block has one left, so an event loop may
	 * call it.
	 * @return empty if {@link #next()} might wait
	 */
	public OptionalLong tryNext() {
		Cursor current = this.cursor;
		long index = current.take();
		return (index < current.count()) ? OptionalLong.of(current.numberAt(index)) : OptionalLong.empty();
	}

	private long nextAfter(Cursor usedUp) {
		if (this.setup.isPlain()) {
			return nextPlain();
		}
		long since = this.worker.now();
		Cursor current = usedUp;
		while (true) {
			advance(current, since, this.setup.timeout());
			current = this.cursor;
			long index = current.take();
			if (index < current.count()) {
				return current.numberAt(index);
			}
		}
	}

	private void advance(Cursor usedUp, long since, long patience) {
		Block block = usedUp.successor().await(since, patience);
		Cursor fresh = new Cursor(block.first(), block.step(), block.count(), usedUp.successor().following());
		if (CURSOR.compareAndSet(this, usedUp, fresh)) {
			fresh.successor().start();
		}
	}

	/**
	 * Drops the numbers in memory after the database has lost writes, since it may have
	 * given them to another node too.
	 */
	private synchronized void lifted(CounterWorker from, Block replacement) {
		if (!from.isClosed()) {
			int count = this.setup.isPlain() ? 0 : replacement.count();
			this.cursor = new Cursor(replacement.first(), replacement.step(), count, new Fetch(from));
			this.cursor.successor().start();
		}
	}

	private long nextPlain() {
		try {
			return this.worker.takeOne();
		}
		catch (IdUnavailableException ex) {
			// A node that reports itself down gets no more callers, so a background fetch
			// of no numbers has to find out when the store is back.
			if (this.cursor.successor().arrived() != null) {
				this.cursor = emptyCursor();
			}
			this.cursor.successor().start();
			throw ex;
		}
	}

	/**
	 * Fetches the first block now, so that the first caller, who may be holding the only
	 * connection, need not wait for it. A plain counter only checks that its store works.
	 * @throws StartRefusedException if the store gives nothing within 30 seconds, or
	 * within the time-out if that is longer. After a failover it may first wait as long
	 * again, for running nodes to tell whether anything was lost.
	 */
	public void prepare() {
		this.prepared = true;
		long began = this.worker.now();
		while (true) {
			try {
				fetchFirst();
				return;
			}
			catch (IdUnavailableException ex) {
				if (ex.getCause() instanceof StartRefusedException refusal) {
					throw refusal;
				}
				boolean isDecidedSoon = ex.getCause() instanceof OpenPromotionException
						&& this.worker.now() - began < SealKeeper.WAIT + PREPARE_TIMEOUT;
				if (!isDecidedSoon || Thread.currentThread().isInterrupted()) {
					throw new StartRefusedException(String.valueOf(ex.getMessage()),
							"Check that the database that holds the counter is up and can be written.", ex);
				}
				this.setup.host().park(TimeUnit.MILLISECONDS.toNanos(CounterWorker.RETRY));
			}
		}
	}

	private void fetchFirst() {
		Cursor current = this.cursor;
		long patience = Math.max(PREPARE_TIMEOUT, this.setup.timeout());
		if (this.setup.isPlain()) {
			current.successor().await(this.worker.now(), patience);
		}
		else if (current.count() == 0) {
			advance(current, this.worker.now(), patience);
		}
	}

	/** Returns this counter's totals since it was first asked for. Does no I/O. */
	public CounterCounts counts() {
		return this.setup.totals().snapshot();
	}

	/** Returns this counter's state. Does no I/O. */
	public CounterStatus status() {
		Cursor current = this.cursor;
		Block spare = current.successor().arrived();
		long remaining = current.remaining() + ((spare != null) ? spare.count() : 0);
		return current.successor().status(remaining);
	}

	CounterWorker worker() {
		return this.worker;
	}

	synchronized void close() {
		this.worker.close();
		this.cursor = emptyCursor();
	}

	synchronized void restart(Heartbeat heartbeat) {
		this.worker = this.worker.successor(heartbeat);
		this.cursor = emptyCursor();
	}

	boolean wasPrepared() {
		return this.prepared;
	}

	private Cursor emptyCursor() {
		return new Cursor(0, 0, 0, new Fetch(this.worker));
	}

	/**
	 * The position in the current block, and the fetch of the next. A caller that moves
	 * the position past the end gets no number from this block.
	 */
	private record Cursor(long first, long step, long count, Fetch successor, AtomicLongArray taken) {

		/**
		 * The position is kept in the middle of an array, so that no other data shares
		 * its cache line.
		 */
		private static final int SLOT = 8;

		Cursor(long first, long step, long count, Fetch successor) {
			this(first, step, count, successor, new AtomicLongArray(2 * SLOT));
		}

		long take() {
			return this.taken.getAndIncrement(SLOT);
		}

		long numberAt(long index) {
			return this.first + index * this.step;
		}

		long remaining() {
			return Math.max(this.count - this.taken.get(SLOT), 0);
		}

	}

}
