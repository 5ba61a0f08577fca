package dev.firn.id.autoconfigure.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.OptionalInt;

import javax.sql.DataSource;

import dev.firn.id.Fleet;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.Reservation;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.incident.Incident;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.FunctionSchema;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.postgres.IdFunction;
import dev.firn.id.postgres.IdFunction.Origin;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.beans.factory.ObjectProvider;

/**
 * Acts on {@code firn.postgres.*}, after the migrations. A reservation lasts for good, so
 * one that comes to nothing is freed: a crash loop would otherwise use every number up.
 */
record IdFunctionInstaller(PostgresProperties properties, FirnDatabase database, ObjectProvider<NodePlan> plans,
		ObjectProvider<SnowflakeGenerator> generators) {

	private static final Log logger = LogFactory.getLog(IdFunctionInstaller.class);

	private static final String HOLDER = "firn_next_id()";

	private static final String COPIED = "This database is a copy, and its firn_next_id() has the node number of the "
			+ "original, so the two can make the same id.";

	private static final String BY_HAND = "To give it another, start once with firn.postgres.script set to a new file, "
			+ "and run that file here with psql -f.";

	/** A node that vanishes in the middle must not hang the others' starts. */
	private static final String SET_UP = """
			SELECT set_config('search_path', ?, true), set_config('statement_timeout', '5s', true),
			set_config('idle_in_transaction_session_timeout', '10s', true)""";

	void run() {
		String script = this.properties.script();
		if (script != null) {
			write(Path.of(script).toAbsolutePath());
		}
		if (this.properties.install()) {
			try {
				installIfMissing();
			}
			catch (SQLException | LedgerException ex) {
				throw new StartRefusedException("firn.postgres.install: firn_next_id() cannot be installed. " + ex
					.getMessage(), "Let this user create a sequence and a function in its schema. Or start once with "
							+ "firn.postgres.script in place of this property, and have an administrator run that file.",
						ex)
					.about("firn.postgres.install");
			}
		}
		else if (script != null || copiedAt() != 0) {
			warnIfCopied();
		}
	}

	/** Returns when the ledger was last found to be a copy, or 0. */
	private long copiedAt() {
		// A test's mock has no incidents.
		return Optional.ofNullable(this.generators.getIfUnique())
			.map(SnowflakeGenerator::incidents)
			.stream()
			.flatMap((incidents) -> incidents.latest().stream())
			.filter((incident) -> incident.kind() == Incident.Kind.STORE_COPIED && incident.counter() == null)
			.mapToLong((incident) -> incident.at().toEpochMilli())
			.max()
			.orElse(0);
	}

	/**
	 * For a function that was installed by hand, which need not be in Firn's database.
	 */
	private void warnIfCopied() {
		try {
			if (origin(schema()) == Origin.COPIED) {
				logger.warn(COPIED + " " + BY_HAND);
			}
		}
		catch (SQLException | LedgerException | StartRefusedException ex) {
			logger.debug("Could not look for firn_next_id()", ex);
		}
	}

	private void write(Path file) {
		if (Files.exists(file)) {
			logger.info("firn.postgres.script: " + Text.brief(file.toString()) + " exists, and is left as it is");
			return;
		}
		try (PendingReservation pending = new PendingReservation(fleet(), reserve())) {
			// A file that is cut short would pass for the script at the next start.
			Path draft = file.resolveSibling(file.getFileName() + "." + pending.number() + ".tmp");
			try {
				Files.move(Files.writeString(draft, pending.script(plan().layout(), copiedAt())), file);
			}
			finally {
				draft.toFile().delete();
			}
			pending.settle(true);
			logger.info("Reserved node number " + pending.number() + " for firn_next_id(); run "
					+ Text.brief(file.toString()) + " on one database to install it");
		}
		catch (IOException ex) {
			throw PropertyText.refusal("firn.postgres.script", file.toString(),
					"cannot be written (" + ex.getClass().getSimpleName() + ").",
					"Name a file in a directory that exists and can be written.");
		}
	}

	private void installIfMissing() throws SQLException {
		String schema = schema();
		OptionalInt installed = installedNumber(schema);
		int number = installed.isPresent() ? bringUpToDate(schema, installed.getAsInt()) : install(schema);
		if (fleet().members()
			.stream()
			.noneMatch((member) -> member.number() == number && member.state() == Fleet.State.UNLIMITED
					&& member.holder().equals(HOLDER))) {
			throw new StartRefusedException("firn_next_id() stamps with node number " + number
					+ ", which is not reserved for it in this ledger and namespace, so a node could take it too.",
					"If the number was freed, or the ledger has lost it, run DROP SEQUENCE firn_next_id_state and "
							+ "start again: that reserves a new number.");
		}
		logger.info("firn_next_id() issues ids as node number " + number + ", in schema " + Text.brief(schema));
	}

	/**
	 * Returns the function's number, which in a copy is a new one if that can be done.
	 */
	private int bringUpToDate(String schema, int installed) throws SQLException {
		Origin origin = origin(schema);
		if (origin == Origin.COPIED) {
			renumber(schema, installed);
		}
		else if (origin == Origin.UNRECORDED) {
			recordOrigin(schema, installed);
		}
		// Another node may have been at work.
		return installedNumber(schema).orElse(installed);
	}

	/**
	 * A failure stops no start, since most copies are restores, whose original is gone.
	 */
	private void renumber(String schema, int original) {
		try {
			if (install(schema) == original) {
				logger.warn(COPIED + " Change or remove firn.postgres.number.");
				return;
			}
			logger.info("This database is a copy, so firn_next_id() has been given a new node number. Number "
					+ original + " stays reserved for the original; free it if that is gone.");
		}
		catch (SQLException | StartRefusedException ex) {
			logger.warn(COPIED + " " + BY_HAND + " Start-up could not do so: " + ex.getMessage());
		}
	}

	/** Only the function's owner can, and a replica may be doing the same just now. */
	private void recordOrigin(String schema, int number) {
		IdLayout layout = plan().layout();
		String script = IdFunction.script(layout, new Reservation(number, layout.epoch()), copiedAt());
		try {
			inSchema(schema, (connection) -> execute(connection, script));
		}
		catch (SQLException ex) {
			logger.debug("Could not record where firn_next_id() is installed", ex);
		}
	}

	private static boolean execute(Connection connection, String script) throws SQLException {
		try (Statement statement = connection.createStatement()) {
			return statement.execute(script);
		}
	}

	private Origin origin(String schema) throws SQLException {
		return inSchema(schema, (connection) -> IdFunction.origin(connection, copiedAt()));
	}

	/**
	 * Returns the number that is installed, which is another if another node was faster.
	 */
	private int install(String schema) throws SQLException {
		try (PendingReservation pending = new PendingReservation(fleet(), reserve())) {
			int installed;
			try {
				installed = runScript(schema, pending);
			}
			catch (SQLException ex) {
				if (origin(schema) == Origin.COPIED) {
					throw ex;
				}
				installed = installedNumber(schema).orElseThrow(() -> ex);
			}
			pending.settle(installed == pending.number());
			return installed;
		}
	}

	private int runScript(String schema, PendingReservation pending) throws SQLException {
		ConnectionWork<Integer> work = (connection) -> {
			execute(connection, pending.script(plan().layout(), copiedAt()));
			pending.doubt();
			return pending.number();
		};
		try {
			return inSchema(schema, work);
		}
		catch (SQLException ex) {
			if (!pending.isInDoubt()) {
				throw ex;
			}
			// The commit may yet land, so the number cannot be freed, only used.
			return inSchema(schema, work);
		}
	}

	private OptionalInt installedNumber(String schema) throws SQLException {
		return inSchema(schema, (connection) -> IdFunction.installedNumber(connection, plan().layout()));
	}

	private String schema() throws SQLException {
		try (Connection connection = dataSource().getConnection()) {
			String product = connection.getMetaData().getDatabaseProductName();
			if (!product.equals("PostgreSQL")) {
				throw needsPostgres("the database is " + product);
			}
		}
		return FunctionSchema.of(dataSource(), this.database.tablePrefix());
	}

	/** The schema and the limits are put back, so the connection goes as it came. */
	private <T> T inSchema(String schema, ConnectionWork<T> work) throws SQLException {
		try (Connection connection = dataSource().getConnection()) {
			boolean autoCommit = connection.getAutoCommit();
			int networkTimeout = connection.getNetworkTimeout();
			connection.setNetworkTimeout(Runnable::run, 10_000);
			connection.setAutoCommit(false);
			// A rollback would undo what a pool without auto-commit has set up.
			connection.commit();
			try (PreparedStatement path = connection.prepareStatement(SET_UP)) {
				path.setString(1, schema);
				path.execute();
				T result = work.apply(connection);
				connection.commit();
				return result;
			}
			finally {
				if (!connection.isClosed()) {
					connection.rollback();
					connection.setAutoCommit(autoCommit);
					connection.setNetworkTimeout(Runnable::run, networkTimeout);
				}
			}
		}
	}

	private DataSource dataSource() {
		DataSource dataSource = this.database.dataSource();
		if (dataSource == null) {
			throw needsPostgres("there is no DataSource");
		}
		return dataSource;
	}

	private static StartRefusedException needsPostgres(String found) {
		return new StartRefusedException("firn.postgres.install needs PostgreSQL, and " + found + ".",
				"Remove the property, or use firn.postgres.script to install the function elsewhere.")
			.about("firn.postgres.install");
	}

	private Reservation reserve() {
		GeneratorBuilder builder = plan().builder().holder(HOLDER);
		Integer number = this.properties.number();
		try {
			return ((number != null) ? builder.number(number) : builder).reserve();
		}
		catch (InvalidSettingException ex) {
			throw new InvalidSettingException("firn.postgres.number", ex.problem, ex.remedy);
		}
		catch (StartRefusedException ex) {
			throw (number == null) ? ex
					: PropertyText.refusal("firn.postgres.number", number.toString(),
							"cannot be reserved. " + ex.problem(),
							"Choose a number that nothing else uses, or remove the property.");
		}
	}

	private NodePlan plan() {
		NodePlan plan = this.plans.getIfAvailable();
		if (plan == null || !plan.isShared()) {
			throw new StartRefusedException(
					"firn.postgres: firn_next_id() needs a node number reserved in a ledger that all nodes share, and "
							+ ((plan != null) ? "firn.node.source is " + plan.source()
									: "the generator is the application's own")
							+ ".",
					"Use the source jdbc, redis or zookeeper, or call IdFunction.script with a reservation of your own.");
		}
		return plan;
	}

	private Fleet fleet() {
		return this.generators.getObject().fleet();
	}

	private interface ConnectionWork<T> {

		T apply(Connection connection) throws SQLException;

	}

}
