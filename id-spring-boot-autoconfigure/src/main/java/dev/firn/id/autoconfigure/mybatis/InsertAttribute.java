package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.apache.ibatis.executor.keygen.NoKeyGenerator;
import org.apache.ibatis.executor.keygen.SelectKeyGenerator;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.reflection.Reflector;
import org.apache.ibatis.session.Configuration;

import org.springframework.util.ClassUtils;

/** An annotated attribute that one insert statement can fill. */
final class InsertAttribute {

	private static final boolean PLUS = ClassUtils.isPresent("com.baomidou.mybatisplus.core.MybatisConfiguration",
			InsertAttribute.class.getClassLoader());

	private final GeneratedAttribute attribute;

	private final String name;

	private final boolean alwaysWritten;

	private InsertAttribute(GeneratedAttribute attribute, boolean alwaysWritten) {
		this.attribute = attribute;
		this.name = attribute.name();
		this.alwaysWritten = alwaysWritten;
	}

	/** Returns the annotated attributes of a class, and refuses its mapping mistakes. */
	static List<InsertAttribute> in(Class<?> type, MappedStatement statement) {
		List<GeneratedAttribute> attributes = GeneratedAttribute.in(type);
		for (GeneratedAttribute attribute : attributes) {
			Optional<Boolean> keyOfTable = PLUS ? PlusTables.isKey(type, attribute) : Optional.empty();
			attribute.check(keyOfTable.orElseGet(() -> looksLikeKey(attribute, attributes)));
			Reflector reflector = statement.getConfiguration().getReflectorFactory().findForClass(type);
			if (!reflector.hasSetter(attribute.name())) {
				throw attribute.refusal("cannot be set, so " + statement.getId() + " could not hand its id back.",
						"Use a class with a field for it. Or keep a record with @SnowflakeRef, and pass it an id.");
			}
			if (keysFromDatabase(statement).anyMatch((path) -> ("." + path).endsWith("." + attribute.name()))) {
				throw attribute.refusal("would be overwritten by the key that " + statement.getId() + " reads back.",
						"Remove useGeneratedKeys or selectKey. In MyBatis-Plus, remove @KeySequence, "
								+ "and use @TableId(type = IdType.INPUT) in place of AUTO.");
			}
		}
		boolean writesKey = PLUS && !attributes.isEmpty() && PlusTables.isBuiltInInsert(statement, type);
		return attributes.stream()
			.map((attribute) -> new InsertAttribute(attribute, writesKey && !attribute.nonKey()))
			.toList();
	}

	/**
	 * MyBatis does not say which attribute is the key. If a generated one is named "id",
	 * the others are not.
	 */
	private static boolean looksLikeKey(GeneratedAttribute attribute, List<GeneratedAttribute> all) {
		return !attribute.nonKey() && (attribute.name().equals("id")
				|| all.stream().noneMatch((other) -> other.name().equals("id") && !other.nonKey()));
	}

	private static Stream<String> keysFromDatabase(MappedStatement statement) {
		if (statement.getKeyGenerator() instanceof NoKeyGenerator) {
			return Stream.empty();
		}
		Configuration configuration = statement.getConfiguration();
		String selectKey = statement.getId() + SelectKeyGenerator.SELECT_KEY_SUFFIX;
		MappedStatement source = configuration.hasStatement(selectKey, false)
				? configuration.getMappedStatement(selectKey, false) : statement;
		return Stream.ofNullable(source.getKeyProperties()).flatMap(Stream::of).map(String::strip);
	}

	GeneratedAttribute attribute() {
		return this.attribute;
	}

	String name() {
		return this.name;
	}

	/** Tells whether the SQL is known to store this attribute, and need not be read. */
	boolean isAlwaysWritten() {
		return this.alwaysWritten;
	}

	StartRefusedException notWrittenBy(MappedStatement statement) {
		return this.attribute.refusal("is not written by " + statement
			.getId() + ", so the row would have another key.", "Add its column to the statement, with the value #{"
					+ this.name + "}. If the object is no new row, "
					+ "but a filter for example, declare the statement with @Update or <update>, which fill nothing.");
	}

}
