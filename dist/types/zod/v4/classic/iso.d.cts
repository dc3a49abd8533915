import * as core from './../core/index.cjs';
import { ZodISODate, ZodISODateTime, ZodISODuration, ZodISOTime } from './schemas.cjs';
export { ZodISODate, ZodISODateTime, ZodISODuration, ZodISOTime } from './schemas.cjs';
export declare function datetime(params?: string | core.$ZodISODateTimeParams): ZodISODateTime;
export declare function date(params?: string | core.$ZodISODateParams): ZodISODate;
export declare function time(params?: string | core.$ZodISOTimeParams): ZodISOTime;
export declare function duration(params?: string | core.$ZodISODurationParams): ZodISODuration;
