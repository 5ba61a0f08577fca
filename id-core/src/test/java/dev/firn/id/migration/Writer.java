package dev.firn.id.migration;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import static org.awaitility.Awaitility.await;

/**
 * A node of the application, which never retries. Each transaction places an order, and
 * also changes an old one, gives it a line, and moves an old line to it. A line repeats
 * its order's {@code ref}, so that a key which leads to another order shows.
 */
final class Writer {

	final AtomicLong transactions = new AtomicLong();

	final AtomicLong slowestNanos = new AtomicLong();

	private final Shop shop;

	private final int parity;

	private final int rows;

	private final boolean makesUuids;

	private final SplittableRandom random;

	private final CompletableFuture<Void> running;

	/** Whether it is of the release that knows only the new columns. */
	volatile boolean upgraded;

	private volatile boolean stopped;

	/** Writers of different parity keep to different rows, and so cannot deadlock. */
	Writer(Shop shop, int parity, int rows, boolean makesUuids) {
		this.shop = shop;
		this.parity = parity;
		this.rows = rows;
		this.makesUuids = makesUuids;
		this.random = new SplittableRandom(parity);
		this.running = CompletableFuture.runAsync(this::run, (work) -> new Thread(work).start());
	}

	private void run() {
		try (Connection db = this.shop.database.getConnection()) {
			db.setAutoCommit(false);
			while (!this.stopped) {
				long began = System.nanoTime();
				write(db, this.upgraded);
				db.commit();
				this.slowestNanos.accumulateAndGet(System.nanoTime() - began, Math::max);
				this.transactions.incrementAndGet();
				TimeUnit.MILLISECONDS.sleep(5);
			}
		}
		catch (SQLException | InterruptedException ex) {
			throw new IllegalStateException(ex);
		}
	}

	private void write(Connection db, boolean upgraded) throws SQLException {
		String key = upgraded ? "firn_id" : "id";
		long ref = this.rows + 1 + 2 * this.transactions.get() + this.parity;
		Object placed = upgraded ? (Object) this.shop.ids.nextId()
				: this.makesUuids ? UUID.randomUUID() : first(db, "SELECT nextval('orders_id_seq')");
		long oldRef = oldRef();
		Object old = first(db, "UPDATE orders SET changes = changes + 1 WHERE ref = ? RETURNING " + key, oldRef);
		// The lines of this statement are written before its order.
		first(db, "WITH placed AS (INSERT INTO orders (" + key + ", ref) VALUES (?, ?)) INSERT INTO order_lines (order_"
				+ key + ", ref) VALUES (?, ?), (?, ?) RETURNING 1", placed, ref, placed, ref, old, oldRef);
		first(db, "UPDATE order_lines SET order_" + key + " = ?, ref = ? WHERE id = ? RETURNING 1", old, oldRef,
				oldRef());
	}

	private long oldRef() {
		return 1 + 2L * this.random.nextInt(this.rows / 2) + this.parity;
	}

	private static Object first(Connection db, String sql, Object... values) throws SQLException {
		try (PreparedStatement statement = db.prepareStatement(sql)) {
			for (int i = 0; i < values.length; i++) {
				statement.setObject(i + 1, values[i]);
			}
			try (ResultSet row = statement.executeQuery()) {
				row.next();
				return row.getObject(1);
			}
		}
	}

	/** Returns once it has begun and committed a transaction, and throws if it failed. */
	void awaitAWrite() {
		long target = this.transactions.get() + 2;
		await().atMost(2, TimeUnit.MINUTES)
			.pollInterval(5, TimeUnit.MILLISECONDS)
			.until(() -> this.running.isDone() || this.transactions.get() >= target);
		this.running.getNow(null);
	}

	void stop() {
		this.stopped = true;
		this.running.join();
	}

}
