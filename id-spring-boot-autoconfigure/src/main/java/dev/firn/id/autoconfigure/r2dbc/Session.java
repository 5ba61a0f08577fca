package dev.firn.id.autoconfigure.r2dbc;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.ledger.LedgerException;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.IsolationLevel;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Statement;
import io.r2dbc.spi.Wrapped;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One borrowed connection, whose calls wait for their answers. Only Firn's own threads
 * call a ledger, so no event loop waits, and no transaction of the application's is in
 * their Reactor context.
 */
final class Session implements AutoCloseable {

	/** Long, so that a renewal keeps its place in the queue of a busy pool. */
	private static final Duration BORROW_TIMEOUT = Duration.ofMinutes(5);

	/** A marker, or a table's placeholder such as <code>{node}</code>. */
	private static final Pattern GAP = Pattern.compile("\\?|\\{(\\w+)}");

	private final Connection connection;

	private final Platform platform;

	private final Map<String, String> tables;

	private final Duration timeout;

	private volatile boolean broken;

	/**
	 * @param tables the full name for each placeholder
	 * @param timeout how long to wait for each answer
	 */
	Session(ConnectionFactory factory, Platform platform, Map<String, String> tables, Duration timeout) {
		this.connection = Objects.requireNonNull(Mono.from(factory.create()).block(BORROW_TIMEOUT));
		this.platform = platform;
		this.tables = tables;
		this.timeout = timeout;
	}

	/** Returns what is inside a pool's or a proxy's wrappers. */
	static <T> T innermost(T wrapper, Class<T> type) {
		Object inner = (wrapper instanceof Wrapped<?> wrapped) ? wrapped.unwrap() : null;
		return type.isInstance(inner) ? innermost(type.cast(inner), type) : wrapper;
	}

	List<Values> query(String sql, @Nullable Object... arguments) {
		return await(execute(sql, arguments).concatMap((result) -> result.map((row, metadata) -> Values.of(row))));
	}

	/** Returns the number of rows changed. A null argument is a null string. */
	long update(String sql, @Nullable Object... arguments) {
		return await(execute(sql, arguments).concatMap(Result::getRowsUpdated)).stream()
			.mapToLong(Long::longValue)
			.sum();
	}

	/** An update in it sees the latest committed row, whatever the default isolation. */
	<T> T inTransaction(Supplier<T> work) {
		await(this.connection.beginTransaction(IsolationLevel.READ_COMMITTED));
		try {
			T result = work.get();
			await(this.connection.commitTransaction());
			return result;
		}
		catch (RuntimeException | Error ex) {
			undo(this.connection::rollbackTransaction);
			throw ex;
		}
	}

	<T> T autoCommitting(Supplier<T> work) {
		if (this.connection.isAutoCommit()) {
			return work.get();
		}
		await(this.connection.setAutoCommit(true));
		try {
			return work.get();
		}
		finally {
			undo(() -> this.connection.setAutoCommit(false));
		}
	}

	@Override
	public void close() {
		// A pool would otherwise wait for the missing answer, or hand the connection on.
		Mono<Void> cut = this.broken
				? Mono.from(innermost(this.connection, Connection.class).close()).timeout(this.timeout) : Mono.empty();
		cut.onErrorComplete().then(Mono.defer(() -> Mono.from(this.connection.close()))).onErrorComplete().subscribe();
	}

	/** A connection that cannot be put back as it was is given up. */
	private void undo(Supplier<Publisher<Void>> step) {
		try {
			if (!this.broken) {
				await(step.get());
			}
		}
		catch (RuntimeException ex) {
			this.broken = true;
		}
	}

	private Flux<Result> execute(String sql, @Nullable Object[] arguments) {
		AtomicInteger position = new AtomicInteger();
		Statement statement = this.connection.createStatement(GAP.matcher(sql)
			.replaceAll((gap) -> Matcher
				.quoteReplacement((gap.group(1) != null) ? Objects.requireNonNull(this.tables.get(gap.group(1)))
						: this.platform.marker(position.incrementAndGet()))));
		for (int i = 0; i < arguments.length; i++) {
			Object argument = arguments[i];
			statement = (argument != null) ? statement.bind(i, argument) : statement.bindNull(i, String.class);
		}
		return Flux.from(statement.execute());
	}

	private <T> List<T> await(Publisher<T> answer) {
		return Objects.requireNonNull(Flux.from(answer).collectList().timeout(this.timeout, Mono.error(() -> {
			this.broken = true;
			return new LedgerException("The database did not answer within " + this.timeout.toSeconds() + " s.");
		})).block());
	}

}
