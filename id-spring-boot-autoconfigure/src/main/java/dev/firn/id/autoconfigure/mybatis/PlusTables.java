package dev.firn.id.autoconfigure.mybatis;

import java.util.Optional;
import java.util.stream.Stream;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.apache.ibatis.mapping.MappedStatement;

import org.springframework.core.ResolvableType;

/** What MyBatis-Plus knows about an entity. It is loaded only beside that library. */
final class PlusTables {

	private PlusTables() {
	}

	/** Is empty where MyBatis-Plus knows no key, and refuses what it leaves out. */
	static Optional<Boolean> isKey(Class<?> type, GeneratedAttribute attribute) {
		TableInfo table = TableInfoHelper.getTableInfo(type);
		if (table == null || table.getEntityType() != type) {
			return Optional.empty();
		}
		boolean key = attribute.name().equals(table.getKeyProperty());
		if (!key && table.getFieldList().stream().noneMatch((field) -> field.getProperty().equals(attribute.name()))) {
			throw attribute.refusal("is not mapped, so it would never be stored.",
					"Put the annotation on a column's field. To get only a string in JSON, use @SnowflakeRef.");
		}
		return table.havePK() ? Optional.of(key) : Optional.empty();
	}

	/**
	 * Tells whether this is the insert that MyBatis-Plus made for that class, which
	 * stores any key that is set. Reading its SQL for each row would slow a batch down.
	 */
	static boolean isBuiltInInsert(MappedStatement statement, Class<?> type) {
		TableInfo table = TableInfoHelper.getTableInfo(type);
		boolean fromXml = !String.valueOf(statement.getResource()).endsWith(".java (best guess)");
		return table != null && table.getEntityType() == type && table.havePK() && !fromXml && statement
			.getConfiguration()
			.getMapperRegistry()
			.getMappers()
			.stream()
			.anyMatch(
					(mapper) -> statement.getId().equals(mapper.getName() + ".insert") && inheritsInsert(mapper, type));
	}

	private static boolean inheritsInsert(Class<?> mapper, Class<?> type) {
		return ResolvableType.forClass(mapper).as(BaseMapper.class).getGeneric().toClass() == type
				&& Stream.of(mapper.getMethods())
					.filter((method) -> method.getName().equals("insert"))
					.allMatch((method) -> method.getDeclaringClass() == BaseMapper.class);
	}

}
