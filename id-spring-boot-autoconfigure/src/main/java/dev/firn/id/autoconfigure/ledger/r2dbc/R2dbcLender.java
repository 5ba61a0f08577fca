package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.sql.Lender;
import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.internal.text.Text;
import io.r2dbc.spi.ConnectionFactory;

/**
 * Lends the connections of a factory to the SQL ledger, so that R2DBC and JDBC nodes run
 * the same statements and can share it.
 *
 * @param timeout how long to wait for each answer
 */
record R2dbcLender(ConnectionFactory factory, Duration timeout) implements Lender {

	R2dbcLender {
		String product = factory.getMetadata().getName();
		if (!Set.of("PostgreSQL", "MySQL", "MariaDB", "H2").contains(product)) {
			throw new StartRefusedException(
					"The ConnectionFactory leads to " + Text.brief(product)
							+ ", and Firn's R2DBC ledger serves PostgreSQL, MySQL, MariaDB and H2.",
					"Define a DataSource bean and set firn.node.source to jdbc, or choose another source.")
				.about("firn.node.source");
		}
	}

	R2dbcLender(ConnectionFactory factory) {
		this(factory, Duration.ofSeconds(10));
	}

	@Override
	public <T> T pooled(SqlFunction<Link, T> use) throws SQLException {
		return R2dbcLink.lend(this.factory, this.timeout, use);
	}

	@Override
	public <T> T fresh(SqlFunction<Link, T> use) throws SQLException {
		return R2dbcLink.lend(R2dbcLink.innermost(this.factory, ConnectionFactory.class), this.timeout, use);
	}

	/** A schema is an option of the driver, which a new connection has too. */
	@Override
	public boolean mayChooseSchemas() {
		return false;
	}

}
