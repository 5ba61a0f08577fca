package dev.firn.id.migration;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import javax.sql.DataSource;
import javax.tools.ToolProvider;

import dev.firn.id.SnowflakeGenerator;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs the blocks of the recipe for new keys, and repeats a part that met a lock. */
final class Operator {

	static final int JOB = 3;

	/** The block of the last step. The step before it has none. */
	static final int DROP = 7;

	/** A transaction, a DO block, or any other statement. */
	private static final Pattern UNIT = Pattern.compile("(?sm)^BEGIN;.*?^COMMIT;|^DO \\$\\$.*?\\$\\$;|\\S.*?;");

	private static final String LOCK_NOT_AVAILABLE = "55P03";

	private final Shop shop;

	private final Recipe recipe;

	private final Path classes;

	/**
	 * @param classes where the job is compiled, unless it is there already
	 */
	Operator(Shop shop, Recipe recipe, Path classes) throws IOException {
		this.shop = shop;
		this.recipe = recipe;
		this.classes = classes;
		Path source = Files.writeString(classes.resolve("FillOrders.java"), recipe.block(JOB));
		if (Files.notExists(classes.resolve("FillOrders.class"))) {
			assertThat(ToolProvider.getSystemJavaCompiler()
				.run(null, null, null, "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()))
				.isZero();
		}
	}

	void run(int... blocks) throws Exception {
		for (int block : blocks) {
			if (block == JOB) {
				runTheJob();
			}
			else {
				for (String part : parts(block)) {
					execute(part);
				}
			}
		}
	}

	List<String> parts(int block) {
		return UNIT.matcher(this.recipe.block(block)).results().map(MatchResult::group).toList();
	}

	void execute(String part) throws SQLException {
		try (Connection db = this.shop.database.getConnection(); Statement statement = db.createStatement()) {
			while (!gotItsLocks(statement, part)) {
				statement.execute("ROLLBACK");
			}
		}
	}

	private static boolean gotItsLocks(Statement statement, String sql) throws SQLException {
		try {
			statement.execute(sql);
			return true;
		}
		catch (SQLException ex) {
			if (!LOCK_NOT_AVAILABLE.equals(ex.getSQLState())) {
				throw ex;
			}
			return false;
		}
	}

	private void runTheJob() throws Exception {
		try (URLClassLoader loader = new URLClassLoader(new URL[] { this.classes.toUri().toURL() },
				getClass().getClassLoader())) {
			loader.loadClass("FillOrders")
				.getMethod("run", SnowflakeGenerator.class, DataSource.class)
				.invoke(null, this.shop.ids, this.shop.database);
		}
		catch (InvocationTargetException ex) {
			throw (ex.getCause() instanceof Exception cause) ? cause : ex;
		}
	}

}
