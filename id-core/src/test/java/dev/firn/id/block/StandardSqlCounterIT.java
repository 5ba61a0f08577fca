package dev.firn.id.block;

import java.nio.file.Path;
import java.sql.SQLException;

import dev.firn.id.servers.Engine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class StandardSqlCounterIT {

	@TempDir
	static Path directory;

	abstract static class OnEngine extends CounterLossContract {

		private final Engine engine;

		OnEngine(Engine engine) {
			this.engine = engine;
		}

		@Override
		String createDatabase() {
			return this.engine.emptied(directory);
		}

		@Override
		void restartDatabase() throws SQLException {
			this.engine.stop(directory);
		}

		@Override
		String spell(String script) {
			return this.engine.spell(script);
		}

	}

	@Nested
	class OnHsqldb extends OnEngine implements CounterUsersContract {

		OnHsqldb() {
			super(Engine.HSQLDB);
		}

	}

	@Nested
	class OnDerby extends OnEngine {

		OnDerby() {
			super(Engine.DERBY);
		}

	}

	@Nested
	class OnSqlite extends OnEngine {

		OnSqlite() {
			super(Engine.SQLITE);
		}

	}

	@Nested
	class OnH2AsOracle extends OnEngine {

		OnH2AsOracle() {
			super(Engine.ORACLE);
		}

	}

	@Nested
	class OnH2AsSqlServer extends OnEngine {

		OnH2AsSqlServer() {
			super(Engine.SQL_SERVER);
		}

	}

	@Nested
	class OnAnUnknownDatabase extends OnEngine implements CounterUsersContract {

		OnAnUnknownDatabase() {
			super(Engine.UNKNOWN);
		}

	}

}
