package dev.firn.id.autoconfigure.counter;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.counter.BlockProperties.Server;
import dev.firn.id.autoconfigure.counter.BlockProperties.Tickets;
import dev.firn.id.autoconfigure.database.FirnDatabase;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.jdbc.TicketServers;

/**
 * Ticket servers on small pools of their own. The pools are not beans, which would make
 * Boot's own DataSource back off.
 */
final class PooledTicketServers implements BlockStore, ReceiptStore, AutoCloseable {

	private final TicketServers servers;

	private final Collection<HikariDataSource> pools;

	private PooledTicketServers(TicketServers servers, Collection<HikariDataSource> pools) {
		this.servers = servers;
		this.pools = pools;
	}

	static BlockStore of(Tickets tickets, FirnDatabase database) {
		Integer step = tickets.step();
		if (step == null) {
			throw new StartRefusedException("firn.block.tickets.step is not set.",
					"Set it to the most ticket servers there will ever be: it cannot be changed later.");
		}
		Map<Integer, HikariDataSource> pools = new HashMap<>();
		Objects.requireNonNullElse(tickets.servers(), Map.<Integer, Server>of())
			.forEach((offset, server) -> pools.put(offset, pool(offset, server)));
		return new PooledTicketServers(new TicketServers(step, pools, database.tablePrefix(), database.createTables()),
				pools.values());
	}

	List<DataSource> databases() {
		return List.copyOf(this.pools);
	}

	/** Connects at first use. */
	private static HikariDataSource pool(int offset, Server server) {
		if (server.url() == null || !server.url().startsWith("jdbc:")) {
			// The value stays out of the message: it may hold a password.
			throw new StartRefusedException("firn.block.tickets.servers." + offset + ".url is not a JDBC URL.",
					"Set it to one, such as jdbc:postgresql://tickets-a/ids.")
				.about("firn.block.tickets.servers." + offset + ".url");
		}
		HikariDataSource pool = new HikariDataSource();
		pool.setPoolName("firn-tickets-" + offset);
		pool.setJdbcUrl(server.url());
		pool.setUsername(server.username());
		pool.setPassword(server.password());
		pool.setMaximumPoolSize(1);
		pool.setConnectionTimeout(3_000);
		pool.setValidationTimeout(1_000);
		return pool;
	}

	@Override
	public Block take(String name, int count, long start) {
		return this.servers.take(name, count, start);
	}

	@Override
	public BeatStore beats(int offset) {
		return this.servers.beats(offset);
	}

	@Override
	public long highest(String counter) {
		return this.servers.highest(counter);
	}

	@Override
	public Visit.Entry visit(Visit visit) {
		return this.servers.visit(visit);
	}

	@Override
	public List<String> warnings() {
		return this.servers.warnings();
	}

	@Override
	public void close() {
		this.servers.close();
		this.pools.forEach(HikariDataSource::close);
	}

}
