package dev.firn.id.benchmarks.drill;

import java.nio.file.Path;

import dev.firn.id.servers.PostgresServer;

/** A base backup is rolled forward to an earlier time, and takes the primary's place. */
final class Recovery extends PostgresLoss {

	private final PostgresServer first = PostgresServer.start("wal_keep_size=1GB");

	private final PostgresServer backup = this.first.baseBackup();

	private PostgresServer primary = this.first;

	@Override
	public String name() {
		return "point-in-time recovery";
	}

	@Override
	PostgresServer primary() {
		return this.primary;
	}

	@Override
	public String place() {
		return this.primary.url() + "?user=" + this.primary.user();
	}

	@Override
	public void backUp() {
		sql("SELECT pg_create_restore_point('before')");
	}

	@Override
	public void strike(Path counted) {
		this.first.stop();
		this.backup.recover(this.first, "before");
		this.primary = this.backup;
	}

	@Override
	public void close() {
		this.backup.close();
		this.first.close();
	}

}
