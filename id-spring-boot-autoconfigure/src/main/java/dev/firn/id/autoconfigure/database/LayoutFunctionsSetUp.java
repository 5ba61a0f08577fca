package dev.firn.id.autoconfigure.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.jdbc.LayoutFunctions;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Acts on {@code firn.jdbc.functions} and {@code firn.jdbc.functions-script}, after the
 * migrations.
 *
 * @param known all of the application's databases
 * @param standIn whether this is a test whose database may be a stand-in, or missing,
 * which production settings must not break
 */
public record LayoutFunctionsSetUp(JdbcProperties properties, FirnDatabase database, List<KnownDatabase> known,
		Supplier<IdLayout> layout, boolean standIn) {

	private static final Log logger = LogFactory.getLog(LayoutFunctionsSetUp.class);

	private static final String INSTALL = "firn.jdbc.functions";

	private static final String SCRIPT = "firn.jdbc.functions-script";

	private static final Map<String, Function<IdLayout, String>> SCRIPTS = Map.of("PostgreSQL",
			LayoutFunctions::postgresScript, "MySQL", LayoutFunctions::mysqlScript, "MariaDB",
			LayoutFunctions::mysqlScript);

	public void run() {
		String file = this.standIn ? null : this.properties.functionsScript();
		if (file == null && !this.properties.functions()) {
			return;
		}
		String key = (file != null) ? SCRIPT : INSTALL;
		DataSource dataSource = whereTheIdsAre();
		String product = (dataSource != null) ? productOf(dataSource, key) : "missing";
		Function<IdLayout, String> script = SCRIPTS.get(product);
		if (dataSource == null || script == null) {
			String problem = key + " needs PostgreSQL, MySQL or MariaDB, and the database is " + Text.brief(product)
					+ ".";
			if (!this.standIn) {
				throw new StartRefusedException(problem, "Set it only in the profiles that use one of those.")
					.about(key);
			}
			logger.warn(problem + " This test runs without the functions.");
			return;
		}
		if (file != null) {
			write(file, script.apply(this.layout.get()));
		}
		if (this.properties.functions()) {
			install(dataSource);
		}
	}

	/**
	 * The functions serve queries, so they stay with the data wherever Firn's tables are.
	 * A router or a standby cannot take them, and then Firn's database is its primary.
	 */
	private @Nullable DataSource whereTheIdsAre() {
		for (KnownDatabase candidate : this.known) {
			if (candidate.holdsTheData() && this.known.stream().anyMatch(KnownDatabase::marked)
					&& Routers.in(candidate.dataSource()) == null && !isReadOnly(candidate.dataSource())) {
				return candidate.dataSource();
			}
		}
		return this.database.dataSource();
	}

	private static boolean isReadOnly(DataSource dataSource) {
		try (Connection connection = dataSource.getConnection(); Statement statement = connection.createStatement()) {
			String product = connection.getMetaData().getDatabaseProductName();
			if (connection.isReadOnly() || !SCRIPTS.containsKey(product)) {
				return connection.isReadOnly();
			}
			try (ResultSet answer = statement.executeQuery(product.equals("PostgreSQL")
					? "SELECT current_setting('transaction_read_only') = 'on'" : "SELECT @@read_only")) {
				return answer.next() && answer.getBoolean(1);
			}
		}
		catch (SQLException ex) {
			// The next call reports it.
			return false;
		}
	}

	private static String productOf(DataSource dataSource, String key) {
		try (Connection connection = dataSource.getConnection()) {
			return connection.getMetaData().getDatabaseProductName();
		}
		catch (SQLException ex) {
			throw new StartRefusedException(key + ": the database cannot be reached. " + ex.getMessage(),
					"Check spring.datasource.*, or remove the property.", ex)
				.about(key);
		}
	}

	/** A migration that has run must not change, so a file is never overwritten. */
	private static void write(String name, String script) {
		try {
			Path file = Path.of(name).toAbsolutePath();
			if (!Files.exists(file)) {
				Files.writeString(file, script);
				logger.info(SCRIPT + ": wrote " + Text.brief(file.toString()));
			}
			else if (!Files.readString(file).equals(script)) {
				logger
					.warn(SCRIPT + ": " + Text.brief(file.toString()) + " holds another script, and is left as it is");
			}
		}
		catch (IOException | InvalidPathException ex) {
			throw new StartRefusedException(
					SCRIPT + ": '" + Text.brief(name) + "' cannot be written (" + ex.getClass().getSimpleName() + ").",
					"Name a file in a directory that exists and can be written.", ex)
				.about(SCRIPT);
		}
	}

	private void install(DataSource dataSource) {
		try {
			LayoutFunctions.install(dataSource, this.layout.get(), this.database.tablePrefix());
		}
		catch (StartRefusedException ex) {
			throw new StartRefusedException(INSTALL + ": " + ex.problem(),
					ex.remedy() + ((ex.getCause() != null) ? " " + SCRIPT + " writes that script." : ""), ex.getCause())
				.about(INSTALL);
		}
	}

}
