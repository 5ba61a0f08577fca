package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.internal.text.Text;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.IsolationLevel;
import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Statement;
import io.r2dbc.spi.Wrapped;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.core.NestedExceptionUtils;

import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_READ_UNCOMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;

/**
 * One borrowed connection, whose calls wait for their answers. Only Firn's own threads
 * call a ledger, so no event loop waits, and no transaction of the application's is in
 * their Reactor context.
 */
public final class R2dbcLink implements Link {

	/** Long, so that a renewal keeps its place in the queue of a busy pool. */
	private static final Duration BORROW_TIMEOUT = Duration.ofMinutes(5);

	/** A question mark outside quotes. */
	private static final Pattern MARKER = Pattern.compile("('[^']*'|\"[^\"]*\")|\\?");

	private final Connection connection;

	private final String product;

	private final Duration timeout;

	/** While it is off, a statement begins a transaction unless one is open. */
	private boolean autoCommit = true;

	private boolean inTransaction;

	private volatile boolean broken;

	private R2dbcLink(Connection connection, String product, Duration timeout) {
		this.connection = connection;
		this.product = product;
		this.timeout = timeout;
	}

	static <T> T lend(ConnectionFactory factory, Duration timeout, SqlFunction<Link, T> use) throws SQLException {
		Connection connection = block(() -> Mono.from(factory.create()).timeout(BORROW_TIMEOUT));
		R2dbcLink link = new R2dbcLink(connection, factory.getMetadata().getName(), timeout);
		boolean manual = !connection.isAutoCommit();
		try {
			if (manual) {
				link.await(() -> connection.setAutoCommit(true));
			}
			return use.apply(link);
		}
		finally {
			link.giveBack(manual);
		}
	}

	/** Returns what is inside a pool's or a proxy's wrappers. */
	public static <T> T innermost(T wrapper, Class<T> type) {
		Object inner = (wrapper instanceof Wrapped<?> wrapped) ? wrapped.unwrap() : null;
		return type.isInstance(inner) ? innermost(type.cast(inner), type) : wrapper;
	}

	@Override
	public String product() {
		return this.product;
	}

	@Override
	public String url() {
		return "";
	}

	@Override
	public <T> List<T> query(String sql, SqlFunction<Row, T> mapper, @Nullable Object[] arguments) throws SQLException {
		beginUnlessAutoCommit();
		List<T> mapped = new ArrayList<>();
		for (Row row : await(
				() -> execute(sql, arguments).concatMap((result) -> result.map((it, columns) -> new CopiedRow(it))))) {
			mapped.add(mapper.apply(row));
		}
		return mapped;
	}

	@Override
	public int update(String sql, @Nullable Object[] arguments) throws SQLException {
		beginUnlessAutoCommit();
		return await(() -> execute(sql, arguments).concatMap(Result::getRowsUpdated)).stream()
			.mapToInt(Long::intValue)
			.sum();
	}

	@Override
	public boolean getAutoCommit() {
		return this.autoCommit;
	}

	@Override
	public void setAutoCommit(boolean autoCommit) throws SQLException {
		if (autoCommit) {
			commit();
		}
		this.autoCommit = autoCommit;
	}

	@Override
	public int getTransactionIsolation() {
		IsolationLevel current = this.connection.getTransactionIsolationLevel();
		return IntStream.of(TRANSACTION_READ_UNCOMMITTED, TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ)
			.filter((level) -> isolation(level).equals(current))
			.findAny()
			.orElse(TRANSACTION_SERIALIZABLE);
	}

	@Override
	public void setTransactionIsolation(int level) throws SQLException {
		await(() -> this.connection.setTransactionIsolationLevel(isolation(level)));
	}

	private static IsolationLevel isolation(int level) {
		return switch (level) {
			case TRANSACTION_READ_UNCOMMITTED -> IsolationLevel.READ_UNCOMMITTED;
			case TRANSACTION_READ_COMMITTED -> IsolationLevel.READ_COMMITTED;
			case TRANSACTION_REPEATABLE_READ -> IsolationLevel.REPEATABLE_READ;
			default -> IsolationLevel.SERIALIZABLE;
		};
	}

	@Override
	public void beginReadCommitted() throws SQLException {
		this.inTransaction = true;
		await(() -> this.connection.beginTransaction(IsolationLevel.READ_COMMITTED));
	}

	private void beginUnlessAutoCommit() throws SQLException {
		if (!this.autoCommit && !this.inTransaction) {
			this.inTransaction = true;
			await(this.connection::beginTransaction);
		}
	}

	@Override
	public void commit() throws SQLException {
		end(this.connection::commitTransaction);
	}

	@Override
	public void rollback() throws SQLException {
		end(this.connection::rollbackTransaction);
	}

	private void end(Supplier<Publisher<Void>> ending) throws SQLException {
		if (this.inTransaction) {
			await(ending);
			this.inTransaction = false;
		}
	}

	/** A connection that cannot be put back as it was is given up. */
	private void giveBack(boolean manual) {
		try {
			rollback();
			if (manual) {
				await(() -> this.connection.setAutoCommit(false));
			}
		}
		catch (SQLException ex) {
			this.broken = true;
		}
		// A pool would otherwise wait for the missing answer, or hand the connection on.
		Mono<Void> cut = this.broken
				? Mono.from(innermost(this.connection, Connection.class).close()).timeout(this.timeout) : Mono.empty();
		cut.onErrorComplete().then(Mono.defer(() -> Mono.from(this.connection.close()))).onErrorComplete().subscribe();
	}

	private Flux<Result> execute(String sql, @Nullable Object[] arguments) {
		Statement statement = this.connection.createStatement(withDriversMarkers(sql));
		for (int i = 0; i < arguments.length; i++) {
			Object argument = arguments[i];
			statement = (argument != null) ? statement.bind(i, argument) : statement.bindNull(i, String.class);
		}
		return Flux.from(statement.execute());
	}

	private String withDriversMarkers(String sql) {
		if (this.product.matches("MySQL|MariaDB")) {
			return sql;
		}
		AtomicInteger position = new AtomicInteger();
		return MARKER.matcher(sql)
			.replaceAll((found) -> (found.group(1) != null) ? "$1" : "\\$" + position.incrementAndGet());
	}

	private <T> List<T> await(Supplier<Publisher<T>> answer) throws SQLException {
		if (this.broken) {
			throw new SQLException("The connection was given up");
		}
		return block(() -> Flux.from(answer.get()).collectList().timeout(this.timeout, Mono.error(() -> {
			this.broken = true;
			return new IllegalStateException("The database did not answer within " + this.timeout.toSeconds() + " s");
		})));
	}

	/** Drivers do not agree on their exception classes, so only the codes are kept. */
	private static <T> T block(Supplier<Mono<T>> answer) throws SQLException {
		try {
			return Objects.requireNonNull(answer.get().block());
		}
		catch (RuntimeException ex) {
			String message = Text.causeOf(NestedExceptionUtils.getMostSpecificCause(ex));
			throw (ex instanceof R2dbcException coded)
					? new SQLException(message, coded.getSqlState(), coded.getErrorCode(), ex)
					: new SQLException(message, ex);
		}
	}

}
