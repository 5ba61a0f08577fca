package com.example.market;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface Sales extends BaseMapper<Sale> {

	Sale of(StallId stall);

}
