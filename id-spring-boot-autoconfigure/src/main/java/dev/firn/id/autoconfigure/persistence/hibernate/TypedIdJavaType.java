package dev.firn.id.autoconfigure.persistence.hibernate;

import java.io.Serializable;
import java.sql.Types;
import java.util.Comparator;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.typed.IdText;
import dev.firn.id.autoconfigure.typed.IdType;
import org.hibernate.SharedSessionContract;
import org.hibernate.type.descriptor.WrapperOptions;
import org.hibernate.type.descriptor.java.AbstractClassJavaType;
import org.hibernate.type.descriptor.java.LongJavaType;
import org.hibernate.type.descriptor.java.MutabilityPlan;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.descriptor.jdbc.JdbcTypeIndicators;
import org.jspecify.annotations.Nullable;

/**
 * Maps one typed id to a {@code bigint}. A converter would not do: JPA applies none to a
 * key.
 */
@SuppressWarnings("serial")
final class TypedIdJavaType extends AbstractClassJavaType<TypedId> {

	private final IdType<?> type;

	TypedIdJavaType(IdType<?> type) {
		super(type.type(), new CachedAsLong(type), Comparator.comparingLong(TypedId::value));
		this.type = type;
	}

	@Override
	public JdbcType getRecommendedJdbcType(JdbcTypeIndicators indicators) {
		return indicators.getJdbcType(Types.BIGINT);
	}

	@Override
	public String toString(TypedId id) {
		return Long.toString(id.value());
	}

	/** For Hibernate's messages, which may reach a client. */
	@Override
	public String extractLoggableRepresentation(@Nullable TypedId id) {
		return (id != null) ? IdText.orPlaceholder(id) : "null";
	}

	@Override
	public TypedId fromString(CharSequence text) {
		return this.type.create(Long.parseLong(text.toString()));
	}

	@Override
	public <X> @Nullable X unwrap(@Nullable TypedId id, Class<X> target, WrapperOptions options) {
		if (id == null || target == getJavaTypeClass()) {
			return target.cast(id);
		}
		return LongJavaType.INSTANCE.unwrap(id.value(), target, options);
	}

	@Override
	public <X> @Nullable TypedId wrap(@Nullable X value, WrapperOptions options) {
		if (value == null || getJavaTypeClass().isInstance(value)) {
			return (TypedId) value;
		}
		return this.type.create(LongJavaType.INSTANCE.wrap(value, options));
	}

	/**
	 * A shared second-level cache then holds the number, whatever the class looks like.
	 */
	private record CachedAsLong(IdType<?> type) implements MutabilityPlan<TypedId> {

		@Override
		public boolean isMutable() {
			return false;
		}

		@Override
		public @Nullable TypedId deepCopy(@Nullable TypedId id) {
			return id;
		}

		@Override
		public @Nullable Serializable disassemble(@Nullable TypedId id, SharedSessionContract session) {
			return (id != null) ? id.value() : null;
		}

		@Override
		public @Nullable TypedId assemble(@Nullable Serializable cached, SharedSessionContract session) {
			return (cached != null) ? this.type.create((Long) cached) : null;
		}

	}

}
