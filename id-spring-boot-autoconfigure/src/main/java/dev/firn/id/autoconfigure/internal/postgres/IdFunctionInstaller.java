package dev.firn.id.autoconfigure.internal.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalInt;

import javax.sql.DataSource;

import dev.firn.id.Fleet;
import dev.firn.id.GeneratorBuilder;
import dev.firn.id.Reservation;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.autoconfigure.internal.database.FirnDatabase;
import dev.firn.id.autoconfigure.internal.node.NodePlan;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.FunctionSchema;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.postgres.IdFunction;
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
				Files.move(Files.writeString(draft, pending.script(plan().layout())), file);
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
		int number = installed.isPresent() ? installed.getAsInt() : install(schema);
		if (fleet().members()
			.stream()
			.noneMatch((member) -> member.number() == number && member.state() == Fleet.State.UNLIMITED
					&& member.holder().equals(HOLDER))) {
			throw new StartRefusedException("firn_next_id() stamps with node number " + number
					+ ", which is not reserved for it in this ledger and namespace, so a node could take it too.",
					"If this database is a copy, or the number was freed, run DROP SEQUENCE firn_next_id_state and "
							+ "start again: that reserves a new number.");
		}
		logger.info("firn_next_id() issues ids as node number " + number + ", in schema " + Text.brief(schema));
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
				installed = installedNumber(schema).orElseThrow(() -> ex);
			}
			pending.settle(installed == pending.number());
			return installed;
		}
	}

	private int runScript(String schema, PendingReservation pending) throws SQLException {
		ConnectionWork<Integer> work = (connection) -> {
			try (Statement statement = connection.createStatement()) {
				statement.execute(pending.script(plan().layout()));
				pending.doubt();
				return pending.number();
			}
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
