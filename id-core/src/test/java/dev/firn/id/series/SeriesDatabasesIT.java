package dev.firn.id.series;

import java.nio.file.Path;
import java.sql.SQLException;

import dev.firn.id.servers.Engine;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.MySqlFamilyServer;
import dev.firn.id.servers.MySqlServer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class SeriesDatabasesIT {

	@TempDir
	static Path directory;

	abstract static class MySqlFamily extends SeriesContract.WithRowLocks {

		MySqlFamilyServer server;

		@Override
		void stopDatabase() {
			this.server.close();
		}

	}

	@Nested
	class MySql extends MySqlFamily {

		@Override
		String url() {
			this.server = MySqlServer.startOrSkip();
			return this.server.url();
		}

	}

	@Nested
	class MariaDb extends MySqlFamily {

		@Override
		String url() {
			MariaDbServer.assumeInstalled();
			// The default from version 11.6 on.
			this.server = MariaDbServer.start("innodb-snapshot-isolation=ON");
			return this.server.url();
		}

	}

	@Nested
	class Sqlite extends SeriesContract.WithTimeouts {

		@Override
		String url() {
			return Engine.SQLITE.url(directory);
		}

	}

	@Nested
	class Derby extends SeriesContract.WithTimeouts {

		@Override
		String url() {
			return Engine.DERBY.url(directory);
		}

		@Override
		void stopDatabase() throws SQLException {
			Engine.DERBY.stop(directory);
		}

	}

	@Nested
	class LikeOracle extends SeriesContract {

		@Override
		String url() {
			return Engine.ORACLE.emptied(directory);
		}

	}

	@Nested
	class LikeSqlServer extends SeriesContract {

		@Override
		String url() {
			return Engine.SQL_SERVER.emptied(directory);
		}

	}

	@Nested
	class Unknown extends SeriesContract {

		@Override
		String url() {
			return Engine.UNKNOWN.url(directory);
		}

	}

}
