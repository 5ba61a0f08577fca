package dev.firn.id.autoconfigure.mybatis;

import java.nio.ByteBuffer;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.util.function.SingletonSupplier;

/**
 * Stores a {@link UUID}, for which MyBatis has no handler: in the database's own type, or
 * as text or 16 bytes if the parameter's {@code jdbcType} says so. Firn registers it.
 * Register it yourself where XML mappers are read before Firn sees the configuration.
 */
public final class UuidHandler extends BaseTypeHandler<UUID> {

	private static final int BYTES = 16;

	public UuidHandler() {
	}

	/** Leaves an application's own handler in charge, even one that is added later. */
	static void register(TypeHandlerRegistry handlers) {
		if (!handlers.hasTypeHandler(UUID.class)) {
			handlers.register(UUID.class, new Fallback(handlers));
		}
	}

	@Override
	public void setNonNullParameter(PreparedStatement statement, int index, UUID uuid, @Nullable JdbcType column)
			throws SQLException {
		if (column == JdbcType.BINARY || column == JdbcType.VARBINARY) {
			statement.setBytes(index,
					ByteBuffer.allocate(BYTES)
						.putLong(uuid.getMostSignificantBits())
						.putLong(uuid.getLeastSignificantBits())
						.array());
		}
		else if (column == JdbcType.CHAR || column == JdbcType.VARCHAR || isMySql(statement)) {
			statement.setString(index, uuid.toString());
		}
		else {
			statement.setObject(index, uuid);
		}
	}

	/** Its driver would send a UUID as a serialized Java object. */
	private static boolean isMySql(PreparedStatement statement) throws SQLException {
		return "MySQL".equals(statement.getConnection().getMetaData().getDatabaseProductName());
	}

	@Override
	public @Nullable UUID getNullableResult(ResultSet row, String column) throws SQLException {
		return read(row.getObject(column));
	}

	@Override
	public @Nullable UUID getNullableResult(ResultSet row, int column) throws SQLException {
		return read(row.getObject(column));
	}

	@Override
	public @Nullable UUID getNullableResult(CallableStatement call, int index) throws SQLException {
		return read(call.getObject(index));
	}

	private static @Nullable UUID read(@Nullable Object value) throws SQLException {
		if (value instanceof byte[] bytes) {
			if (bytes.length != BYTES) {
				throw new SQLException("A UUID has " + BYTES + " bytes, and this value has " + bytes.length + ".");
			}
			ByteBuffer halves = ByteBuffer.wrap(bytes);
			return new UUID(halves.getLong(), halves.getLong());
		}
		return (value != null) ? UUID.fromString(value.toString().strip()) : null;
	}

	/**
	 * MyBatis prefers a handler for no particular column type to an application's one
	 * with {@code @MappedJdbcTypes}. That would change the form in which its UUIDs are
	 * stored.
	 */
	private static final class Fallback implements TypeHandler<UUID> {

		private final Supplier<TypeHandler<UUID>> chosen;

		Fallback(TypeHandlerRegistry handlers) {
			this.chosen = SingletonSupplier.of(() -> Stream.of(JdbcType.values())
				.map((column) -> handlers.getTypeHandler(UUID.class, column))
				.filter(Objects::nonNull)
				.filter((handler) -> !(handler instanceof Fallback))
				.findFirst()
				.orElseGet(UuidHandler::new));
		}

		@Override
		public void setParameter(PreparedStatement statement, int index, @Nullable UUID uuid, @Nullable JdbcType column)
				throws SQLException {
			this.chosen.get().setParameter(statement, index, uuid, column);
		}

		@Override
		public @Nullable UUID getResult(ResultSet row, String column) throws SQLException {
			return this.chosen.get().getResult(row, column);
		}

		@Override
		public @Nullable UUID getResult(ResultSet row, int column) throws SQLException {
			return this.chosen.get().getResult(row, column);
		}

		@Override
		public @Nullable UUID getResult(CallableStatement call, int index) throws SQLException {
			return this.chosen.get().getResult(call, index);
		}

	}

}
