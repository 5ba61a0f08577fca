package dev.firn.id.autoconfigure.mybatis;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdType;
import dev.firn.id.autoconfigure.typed.IdTypes;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/**
 * Stores a typed id as a {@code bigint}. Firn registers one for each typed id in the
 * application's packages. Register it yourself for an id from elsewhere, or where XML
 * mappers are read before Firn sees the configuration.
 *
 * @param <T> the class of the id
 */
public final class TypedIdHandler<T extends TypedId> implements TypeHandler<T> {

	private final Class<T> type;

	private final IdType<?> id;

	public TypedIdHandler(Class<T> type) {
		this.type = type;
		this.id = IdType.of(type);
	}

	/** Serves typed ids and UUIDs, and leaves an application's own handlers in place. */
	static void registerAll(BeanFactory beans, Configuration configuration) {
		UuidHandler.register(configuration.getTypeHandlerRegistry());
		beans.getBeanProvider(IdTypes.class)
			.ifAvailable(
					(ids) -> ids.all().forEach((id) -> register(id.type(), configuration.getTypeHandlerRegistry())));
	}

	private static <T extends TypedId> void register(Class<T> type, TypeHandlerRegistry handlers) {
		if (!handlers.hasTypeHandler(type)) {
			handlers.register(type, new TypedIdHandler<>(type));
		}
	}

	@Override
	public void setParameter(PreparedStatement statement, int index, @Nullable T id, @Nullable JdbcType jdbcType)
			throws SQLException {
		if (id != null) {
			statement.setLong(index, id.value());
		}
		else {
			statement.setNull(index, Types.BIGINT);
		}
	}

	@Override
	public @Nullable T getResult(ResultSet row, String column) throws SQLException {
		return read(row.getLong(column), row.wasNull());
	}

	@Override
	public @Nullable T getResult(ResultSet row, int column) throws SQLException {
		return read(row.getLong(column), row.wasNull());
	}

	@Override
	public @Nullable T getResult(CallableStatement call, int index) throws SQLException {
		return read(call.getLong(index), call.wasNull());
	}

	private @Nullable T read(long value, boolean wasNull) {
		return wasNull ? null : this.type.cast(this.id.create(value));
	}

}
